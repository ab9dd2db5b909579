//go:build js && wasm

// Wasm holds the engines of all the figures that have one, as one WebAssembly
// program. It defines novikoffEngine(kind, spec), which returns a function from
// a command to a view in JSON, or an error's message.
package main

import (
	"reflect"
	"runtime/debug"
	"syscall/js"

	"github.com/novikoff/novikoff/widgets/internal/adversary"
	"github.com/novikoff/novikoff/widgets/internal/explorer"
	"github.com/novikoff/novikoff/widgets/internal/retina"
	"github.com/novikoff/novikoff/widgets/internal/wire"
)

func main() {
	// The live heap is small, so at the default the collector would run every few frames.
	debug.SetGCPercent(300)
	js.Global().Set("novikoffEngine", js.FuncOf(func(_ js.Value, args []js.Value) any {
		switch args[0].String() {
		case "adversary":
			return start(adversary.New, args[1])
		case "retina":
			return start(retina.New, args[1])
		}
		return start(explorer.New, args[1])
	}))
	select {}
}

func start[Spec any, Engine wire.Engine](build func(Spec) (Engine, error), given js.Value) any {
	var spec Spec
	if wire.Attempt(func() error { fromJS(given, reflect.ValueOf(&spec).Elem()); return nil }) != nil {
		return "its points or settings are damaged"
	}
	engine, err := build(spec)
	if err != nil {
		return err.Error()
	}
	var text []byte
	return js.FuncOf(func(_ js.Value, args []js.Value) any {
		var command wire.Command
		fromJS(args[0], reflect.ValueOf(&command).Elem())
		text = appendJSON(text[:0], reflect.ValueOf(engine.Do(command)))
		return string(text)
	})
}
