// Package echarts turns a scene into a live figure: go-echarts options, and the
// page that shows and plays them.
//
// Everything is worked out here, in Go: each coordinate, tick, tooltip and
// frame. The script only sizes the charts, colours them and picks a frame.
package echarts

import (
	"cmp"
	_ "embed"
	"encoding/json"
	"slices"
	"strings"

	"github.com/novikoff/novikoff/internal/base/assets"
	"github.com/novikoff/novikoff/widgets/internal/display"
	"github.com/novikoff/novikoff/widgets/internal/scene"
	"github.com/novikoff/novikoff/widgets/internal/svg"
)

var (
	//go:embed chart.html
	chartHTML string
	//go:embed chart.css
	chartCSS string
	// LoadJS defines loadScript, which runs a [Source].
	//go:embed load.js
	LoadJS string
	//go:embed option.js
	optionJS string
	//go:embed layout.js
	layoutJS string
	//go:embed player.js
	playerJS string
	//go:embed chart.js
	chartJS string
)

// Controls names the parts of a playable figure's toolbar.
var Controls = []string{"reset", "back", "step", "play", "speed", "scrub"}

// payload is the script's data; chart.js has its twin.
type payload struct {
	Source Source            `json:"source"`
	Hidden []string          `json:"hidden"`
	Label  string            `json:"label"` // of a slider
	Sheets []sheet           `json:"sheets"`
	Frames []state           `json:"frames"`
	Pool   []json.RawMessage `json:"pool"`
}

// A sheet is what frames are drawn on. A player has one, and a slider one for each frame.
type sheet struct {
	Legend  []entry `json:"legend"`
	Columns int     `json:"columns"`
	Panels  []panel `json:"panels"`
}

// A Source is a script that a figure carries if set-up has cached it, and otherwise fetches.
type Source struct {
	Name      string `json:"name"`
	Version   string `json:"-"` // empty for one that is never cached
	URL       string `json:"url"`
	Integrity string `json:"integrity"`
}

// Pinned returns the source of ECharts itself.
func Pinned() Source {
	return Source{"echarts", assets.EChartsVersion, assets.EChartsURL, assets.EChartsIntegrity}
}

// Carry gives a live figure the cached script, if there is one.
func (s Source) Carry(live *display.Live) {
	if s.Version == "" {
		return
	}
	if script, ok := assets.Script(s.Name, s.Version); ok {
		live.Blobs[s.Name] = script
	}
}

type entry struct {
	Name   string `json:"name"`
	Swatch int    `json:"swatch"` // its place in the pool
}

// A panel is what stays the same in every frame of a sheet.
type panel struct {
	Title     string    `json:"title"`
	Shape     float64   `json:"shape"`
	Weight    float64   `json:"weight"`
	Equal     bool      `json:"equal"`
	Blank     bool      `json:"blank"`
	Left      float64   `json:"left"`   // pixels for the vertical axis
	Widest    string    `json:"widest"` // of its labels, to measure in the reader's font
	Least     float64   `json:"least"`  // height, or 0
	XName     string    `json:"xName"`
	YName     string    `json:"yName"`
	Readings  []reading `json:"readings"`
	ReadsDown bool      `json:"readsDown"`
	Series    []ref     `json:"series"`
}

type reading struct {
	Value [2]float64 `json:"value"`
	Text  string     `json:"text"`
}

// A state is one frame. A scene without frames has one state.
type state struct {
	Sheet   int         `json:"sheet"`
	Status  string      `json:"status"`
	Value   string      `json:"value,omitempty"`   // a slider's
	Caption string      `json:"caption,omitempty"` // of a slider's frame
	Readout [][2]string `json:"readout"`
	Charts  []chart     `json:"charts"`
}

type chart struct {
	Axes   int   `json:"axes"`
	Series []ref `json:"series"`
}

// A ref is a series: the places in the pool of its options and of its data.
type ref [2]int

// Live returns the live figure of a scene, without the hidden controls.
func Live(s *scene.Scene, hidden []string) (*display.Live, error) {
	var p payload
	var shared pool
	p.add(s, &shared)
	return p.live(hidden, &shared)
}

// A Slide is one stop of a slider.
type Slide struct {
	Value string // such as "γ = 0.2"
	Still *scene.Scene
}

// Slider is [Live] for scenes that follow one another.
func Slider(label string, slides []Slide, hidden []string) (*display.Live, error) {
	p := payload{Label: label}
	var shared pool
	for i, slide := range slides {
		p.add(slide.Still, &shared)
		frame := &p.Frames[i]
		headings := slices.DeleteFunc([]string{slide.Value, slide.Still.Title, frame.Status}, func(text string) bool { return text == "" })
		frame.Value, frame.Status, frame.Caption = slide.Value, strings.Join(headings, " · "), slide.Still.Caption
	}
	return p.live(hidden, &shared)
}

// add appends a scene's sheet and its frames.
func (p *payload) add(s *scene.Scene, shared *pool) {
	paper := sheet{Columns: s.Columns, Legend: []entry{}}
	for _, m := range s.Legend() {
		paper.Legend = append(paper.Legend, entry{m.Name, shared.add(string(svg.Swatch(m, scene.Light)))})
	}
	first := scene.Frame{Readout: s.Readout}
	if len(s.Readout) > 0 && s.Readout[0].Label == "" {
		first = scene.Frame{Status: s.Readout[0].Text, Readout: s.Readout[1:]}
	}
	for _, sp := range s.Panels {
		paper.Panels = append(paper.Panels, shared.panel(&sp))
		sp.Marks = nil
		first.Panels = append(first.Panels, sp)
	}
	frames, ticks := s.Frames, 6
	if s.Columns > 1 {
		ticks = 3
	}
	if len(frames) == 0 {
		frames = []scene.Frame{first}
	}
	for _, f := range frames {
		frame := shared.state(f, ticks)
		frame.Sheet = len(p.Sheets)
		p.Frames = append(p.Frames, frame)
		for i := range f.Panels {
			if room := svg.AxisRoom(&f.Panels[i], 1); room > paper.Panels[i].Left {
				paper.Panels[i].Left, paper.Panels[i].Widest = room, svg.WidestLabel(&f.Panels[i])
			}
		}
	}
	p.Sheets = append(p.Sheets, paper)
}

func (p payload) live(hidden []string, shared *pool) (*display.Live, error) {
	p.Source, p.Hidden, p.Pool = Pinned(), append([]string{}, hidden...), shared.values
	live := &display.Live{Body: chartHTML, Style: chartCSS, Script: LoadJS + optionJS + layoutJS + playerJS + chartJS, Data: p}
	live.PrintsStill = true // A player would print its empty first frame, and no chart can redraw itself for the paper's width.
	live.Blobs = map[string][]byte{}
	p.Source.Carry(live)
	return live, shared.err
}

// A pool holds each distinct JSON value once, since frames repeat most of theirs.
type pool struct {
	values []json.RawMessage
	places map[string]int
	err    error
}

func (p *pool) add(value any) int {
	encoded, err := json.Marshal(value)
	p.err = cmp.Or(p.err, err)
	place, ok := p.places[string(encoded)]
	if !ok {
		if p.places == nil {
			p.places = map[string]int{}
		}
		place = len(p.values)
		p.places[string(encoded)], p.values = place, append(p.values, encoded)
	}
	return place
}

func (p *pool) panel(sp *scene.Panel) panel {
	out := panel{
		Title: sp.Title, Shape: sp.Shape(), Weight: cmp.Or(sp.Weight, 1), Equal: sp.Equal, Blank: sp.Blank,
		Series: p.series(sp), Readings: []reading{}, ReadsDown: sp.ReadsDown,
		Least: sp.Height, XName: sp.X.Name, YName: sp.Y.Name,
	}
	for _, r := range sp.Readings {
		if y, ok := place(sp.Y, r.X); ok && sp.ReadsDown {
			out.Readings = append(out.Readings, reading{[2]float64{extent / 2, y}, r.Text})
		} else if x, ok := place(sp.X, r.X); ok && !sp.ReadsDown {
			out.Readings = append(out.Readings, reading{[2]float64{x, extent / 2}, r.Text})
		}
	}
	return out
}

func (p *pool) state(f scene.Frame, ticks int) state {
	out := state{Status: f.Status, Readout: [][2]string{}}
	for _, row := range f.Readout {
		out.Readout = append(out.Readout, [2]string{row.Label, row.Text})
	}
	for i := range f.Panels {
		out.Charts = append(out.Charts, chart{p.add(axesOf(&f.Panels[i], ticks)), p.series(&f.Panels[i])})
	}
	return out
}

func (p *pool) series(sp *scene.Panel) []ref {
	refs := []ref{}
	for _, m := range sp.Marks {
		if len(m.Points) > 0 {
			refs = append(refs, ref{p.add(seriesOf(m)), p.add(dataOf(m, sp))})
		}
	}
	return refs
}
