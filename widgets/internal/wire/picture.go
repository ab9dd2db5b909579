package wire

import (
	"github.com/novikoff/novikoff/internal/base/phrase"
	"github.com/novikoff/novikoff/widgets/internal/draw"
	"github.com/novikoff/novikoff/widgets/internal/scene"
	"github.com/novikoff/novikoff/widgets/internal/svg"
)

// Render draws a panel. The page's style sheet colours it, and "hover" gives its tooltips.
func Render(panel scene.Panel, size scene.Point) (string, svg.Mapping) {
	for i, m := range panel.Marks {
		if m.Kind == scene.Dots {
			panel.Marks[i].Tips = nil
		}
	}
	picture, mapping := svg.Panel(&panel, size.X, size.Y, scene.Light)
	return string(picture), mapping
}

// Legend returns the keys of a panel's named marks.
func Legend(panel scene.Panel) []Key {
	return Keys((&scene.Scene{Panels: []scene.Panel{panel}}).Legend())
}

// Keys returns a key for each mark.
func Keys(marks []scene.Mark) (keys []Key) {
	for _, m := range marks {
		keys = append(keys, Key{string(svg.Swatch(m, scene.Light)), m.Name})
	}
	return keys
}

// Dots draws some rows of a cloud as one mark for each class. Unlike
// [draw.Cloud.Dots] it makes no tooltips, which would take most of a frame's time.
func Dots(cloud *draw.Cloud, rows []int, size float64, place func(row int) scene.Point) []scene.Mark {
	marks := make([]scene.Mark, len(cloud.Classes))
	for i, name := range cloud.Classes {
		marks[i] = scene.Mark{Kind: scene.Dots, Name: name, Size: size}
		marks[i].Color, marks[i].Shape = scene.Class(i)
	}
	for _, row := range rows {
		m := &marks[cloud.Class(row)]
		m.Points = append(m.Points, place(row))
	}
	return marks
}

// Ring draws a ring of a diameter around each of some places.
func Ring(name string, color scene.Color, size, width float64, places ...scene.Point) scene.Mark {
	return scene.Mark{Kind: scene.Dots, Name: name, Color: color, Size: size, Width: width, Points: places}
}

// NameKey spells out those of some features that [draw.ShortNames] gives a symbol.
func NameKey(features []string, wanted ...int) string {
	short, _ := draw.ShortNames(features)
	var sentences []string
	for _, j := range wanted {
		if j < len(features) && short[j] != features[j] {
			sentences = append(sentences, short[j]+" is “"+features[j]+"”.")
		}
	}
	return phrase.Sentences(sentences...)
}
