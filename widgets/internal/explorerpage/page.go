// Package explorerpage holds the pages of the figures that have an engine: the
// markup of each, and the one script that runs an engine as WebAssembly.
//
// An engine's view fills elements by id, and controls by data-control. An
// element's data-hide lists the names for which widgets.Hide removes it.
package explorerpage

import (
	"context"
	_ "embed"

	"github.com/novikoff/novikoff/internal/base/assets"
	"github.com/novikoff/novikoff/widgets/internal/adversary"
	"github.com/novikoff/novikoff/widgets/internal/display"
	"github.com/novikoff/novikoff/widgets/internal/explorer"
	"github.com/novikoff/novikoff/widgets/internal/retina"
)

var (
	//go:embed explorer.html
	explorerHTML string
	//go:embed explorer.css
	explorerCSS string
	//go:embed space.html
	spaceHTML string
	//go:embed points.html
	pointsHTML string
	//go:embed view.html
	viewHTML string
	//go:embed playback.html
	playbackHTML string
	//go:embed adversary.html
	adversaryHTML string
	//go:embed adversary.css
	adversaryCSS string
	//go:embed retina.html
	retinaHTML string
	//go:embed retina.css
	retinaCSS string
	//go:embed common.css
	commonCSS string
	//go:embed show.js
	showJS string
	//go:embed pointer.js
	pointerJS string
	//go:embed listen.js
	listenJS string
	//go:embed link.js
	linkJS string
	//go:embed copy.js
	copyJS string
	//go:embed start.js
	startJS string
	//go:embed table.html
	tableHTML string
	//go:embed own.js
	ownJS string
	//go:embed host.html
	hostHTML string
	//go:embed host.js
	hostJS string
)

// Explorer returns the live part of an Explorer, or the reason that there is none.
func Explorer(spec explorer.Spec) *display.Live {
	return live(explorerBody(""), explorerCSS, spec)
}

// OwnPage is [Explorer] for a page of its own, which follows its address and
// reads tables. It also returns the markup that the page needs before the figure.
func OwnPage(ctx context.Context, spec explorer.Spec) (figure *display.Live, opening string, err error) {
	engine, err := assets.LoadPageEngine(ctx)
	if err != nil {
		return nil, "", err
	}
	figure = running(engine, explorerBody(tableHTML), explorerCSS, spec)
	figure.Script = ownJS + figure.Script
	return figure, display.Fill(hostHTML, "script", hostJS), nil
}

func explorerBody(table string) string {
	return display.Fill(explorerHTML, "points", display.Fill(pointsHTML, "header", ""), "view", viewHTML, "playback", playbackHTML, "table", table)
}

// Space is [Explorer] for the figure Space.
func Space(spec explorer.Spec) *display.Live {
	return live(display.Fill(spaceHTML, "points", display.Fill(pointsHTML, "header", viewHTML), "playback", playbackHTML), explorerCSS, spec)
}

// Adversary is [Explorer] for the game.
func Adversary(spec adversary.Spec) *display.Live { return live(adversaryHTML, adversaryCSS, spec) }

// Retina is [Explorer] for the retina.
func Retina(spec retina.Spec) *display.Live { return live(retinaHTML, retinaCSS, spec) }

func live(body, style string, spec any) *display.Live {
	engine, err := assets.LoadEngine(context.Background())
	if err != nil {
		return &display.Live{Unavailable: "This is a still picture, because its engine could not be built: " + err.Error() + "."}
	}
	return running(engine, body, style, spec)
}

func running(engine *assets.Engine, body, style string, spec any) *display.Live {
	return &display.Live{
		Body: body, Style: commonCSS + style, Script: showJS + pointerJS + listenJS + linkJS + copyJS + startJS, Data: spec,
		Blobs: map[string][]byte{"explorer-loader": engine.Loader, "explorer-engine": engine.Wasm},
	}
}
