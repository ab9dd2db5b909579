// Wasm is package service as a library for the kernel's worker. Each call of
// serve answers /request.json on stdout.
package main

import (
	"encoding/json"
	"fmt"
	"os"
	"sync"

	"github.com/novikoff/novikoff/internal/browser/service"
)

var theService = sync.OnceValue(func() *service.Service {
	catalog := service.Catalog(func() []service.Listed { return read[[]service.Listed]("/catalog.json") })
	return service.New(catalog, read[[]string]("/published.json"))
})

//go:wasmexport serve
func serve() {
	var reply service.Reply
	defer func() {
		// A crash would end the kernel of every notebook in the tab.
		if cause := recover(); cause != nil {
			reply = service.Reply{Error: fmt.Sprint("the kernel failed on this cell: ", cause)}
		}
		_ = json.NewEncoder(os.Stdout).Encode(reply) // to memory
	}()
	reply = theService().Do(read[service.Request]("/request.json"))
}

func read[T any](path string) (value T) {
	content, err := os.ReadFile(path)
	if err == nil {
		err = json.Unmarshal(content, &value)
	}
	if err != nil {
		panic(err)
	}
	return value
}

func main() {}
