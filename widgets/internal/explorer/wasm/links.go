//go:build js && wasm && novikoff_page

package main

import (
	"reflect"
	"syscall/js"

	"github.com/novikoff/novikoff/widgets/internal/explorer"
)

// Only the Explorer's own page opens links and reads tables. The reader of files
// would make every figure in a notebook larger.
func init() {
	js.Global().Set("novikoffOpen", js.FuncOf(func(_ js.Value, args []js.Value) any { return start(explorer.Open, args[0]) }))
	js.Global().Set("novikoffTable", js.FuncOf(func(_ js.Value, args []js.Value) any {
		content := make([]byte, args[0].Length())
		js.CopyBytesToGo(content, args[0])
		reading := explorer.ReadTable(string(content), args[1].String(), args[2].String(), args[3].String())
		return string(appendJSON(nil, reflect.ValueOf(reading)))
	}))
}
