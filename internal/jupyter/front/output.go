//go:build unix

package main

import (
	"slices"
	"sync"
	"time"

	"github.com/novikoff/novikoff/internal/notebook/cell"
)

// A stream is the content of a message with printed text.
type stream struct {
	Name string `json:"name"`
	Text string `json:"text"`
}

// An output publishes what one cell prints and displays, within the cell's limits.
// It gathers text into few messages, as JupyterLab lays the cell out again for each.
type output struct {
	client  *client
	request *message

	lock     sync.Mutex
	limit    cell.Output
	gathered []*gathering
}

type gathering struct {
	name string
	text []byte
}

// mostTurns is how often the text of one gathering may change between stdout and stderr.
const mostTurns = 10

func newOutput(c *client, request *message) *output {
	o := &output{client: c, request: request}
	o.limit.Emit = o.gather
	return o
}

func (o *output) print(piece stream) {
	o.lock.Lock()
	defer o.lock.Unlock()
	o.limit.Write(piece.Name, piece.Text)
}

func (o *output) gather(name, text string) {
	if pause := o.limit.Pause(); o.gathered == nil || pause == 0 {
		time.AfterFunc(pause, o.finish)
	}
	for i, g := range slices.Backward(o.gathered) {
		if g.name == name && (i == len(o.gathered)-1 || len(o.gathered) >= mostTurns) {
			g.text = append(g.text, text...)
			return
		}
	}
	o.gathered = append(o.gathered, &gathering{name, []byte(text)})
}

// display passes on a message other than text.
func (o *output) display(m *message) {
	o.lock.Lock()
	defer o.lock.Unlock()
	if m.Type != "display_data" || o.limit.Display(len(m.parts[contentPart])) {
		o.flush()
		o.client.iopub.send(m)
	}
}

// close ends the output of a program; see [cell.Output.Close].
func (o *output) close(failed bool) cell.Ending {
	o.lock.Lock()
	defer o.lock.Unlock()
	return o.limit.Close(failed)
}

// finish publishes the text that has been gathered.
func (o *output) finish() {
	o.lock.Lock()
	defer o.lock.Unlock()
	o.flush()
}

func (o *output) flush() {
	for _, g := range o.gathered {
		o.client.publish(o.request, "stream", stream{g.name, string(g.text)})
	}
	o.gathered = nil
}
