package scene

// A Color names a meaning. A [Theme] gives it a value.
type Color uint8

// The colours. The hues follow Okabe and Ito's colour-blind-safe set, made
// darker for a light page and lighter for a dark one.
const (
	Ink      Color = iota // text and the learned line
	Muted                 // ticks and what is past
	Rule                  // axes
	Grid                  // grid lines
	Paper                 // the page
	Positive              // class +1
	Negative              // class −1
	Best                  // the best separator and γ
	Accent                // a mistake, a witness
	Ball                  // the ball and R
	Gold
	Sky
	Colors // how many there are
)

var palette = [Colors]struct{ name, light, dark string }{
	Ink:      {"ink", "#1f2328", "#e8eaed"},
	Muted:    {"muted", "#636b75", "#a0a7b1"},
	Rule:     {"rule", "#b4bac2", "#555b64"},
	Grid:     {"grid", "#eceef1", "#25282d"},
	Paper:    {"paper", "#ffffff", "#111111"},
	Positive: {"positive", "#0072b2", "#56b4e9"},
	Negative: {"negative", "#d55e00", "#f59a4a"},
	Best:     {"best", "#00875f", "#35c99b"},
	Accent:   {"accent", "#c0267e", "#f28cc4"},
	Ball:     {"ball", "#7052bd", "#b39df2"},
	Gold:     {"gold", "#a67c00", "#f0e442"},
	Sky:      {"sky", "#2a9db5", "#9be3ee"},
}

// String returns the colour's name, which is also that of its CSS variable.
func (c Color) String() string { return palette[c].name }

// A Theme is a choice of values for the colours.
type Theme uint8

// The themes.
const (
	Adaptive Theme = iota // light, but dark where the page asks for it
	Light
	Dark
)

// Hex returns the colour as #rrggbb. For Adaptive it is the light value.
func (t Theme) Hex(c Color) string {
	if t == Dark {
		return palette[c].dark
	}
	return palette[c].light
}

// A Shape is the outline of a dot.
type Shape uint8

// The shapes. Those after Cross are strokes, which need a Width. They are for
// marks that help to read a picture, and must not be taken for its points.
const (
	Circle Shape = iota
	Triangle
	Square
	Diamond
	Wedge
	Plus
	Cross
	ThinPlus
	ThinCross
	Corners
)

// ShapeUnits is the diameter of the circle in the units of [Shape.Path].
const ShapeUnits = 20

// Path returns the outline as SVG path data around the origin, within ±14. The
// shapes look equally heavy.
func (s Shape) Path() string {
	return [...]string{
		Circle:   "M-10 0A10 10 0 1 0 10 0A10 10 0 1 0 -10 0Z",
		Triangle: "M0 -13L12 8H-12Z",
		Square:   "M-9 -9H9V9H-9Z",
		Diamond:  "M0 -13L12 0L0 13L-12 0Z",
		Wedge:    "M0 13L12 -8H-12Z",
		Plus:     "M-4 -12H4V-4H12V4H4V12H-4V4H-12V-4H-4Z",
		Cross:    "M0 -5L6 -11L11 -6L5 0L11 6L6 11L0 5L-6 11L-11 6L-5 0L-11 -6L-6 -11Z",

		ThinPlus:  "M-12 0H12M0 -12V12",
		ThinCross: "M-9 -9L9 9M9 -9L-9 9",
		Corners:   "M-10 -4V-10H-4M4 -10H10V-4M10 4V10H4M-4 10H-10V4",
	}[s]
}

// Class returns the colour and shape of the ith class. Classes 0 and 1 are +1
// and −1, and no two of the first 56 look alike.
func Class(i int) (Color, Shape) {
	colors := [...]Color{Positive, Negative, Best, Ball, Gold, Accent, Sky, Muted}
	return colors[i%len(colors)], Shape(i % int(Cross+1))
}
