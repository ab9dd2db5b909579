package browsertest

import (
	"encoding/json"
	"net"
	"net/url"
	"strings"
	"sync"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/inspector"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/runtime"
)

// record keeps what the browser reports about a page and its iframes.
type record struct {
	mu       sync.Mutex
	contexts map[cdp.FrameID]runtime.ExecutionContextID
	blocked  []string
	errors   []string
}

func (r *record) note(event any) {
	r.mu.Lock()
	defer r.mu.Unlock()
	switch e := event.(type) {
	case *runtime.EventExecutionContextCreated:
		r.noteContext(e.Context)
	case *network.EventRequestWillBeSent:
		r.noteRequest(e.Request.URL)
	case *network.EventWebSocketCreated:
		r.noteRequest(e.URL)
	case *inspector.EventTargetCrashed:
		r.errors = append(r.errors, "Chromium's process for the page crashed")
	case *runtime.EventExceptionThrown:
		r.errors = append(r.errors, describe(e.ExceptionDetails))
	case *runtime.EventConsoleAPICalled:
		if e.Type == "error" {
			var words []string
			for _, arg := range e.Args {
				words = append(words, string(arg.Value)+arg.Description)
			}
			r.errors = append(r.errors, strings.Join(words, " "))
		}
	}
}

func (r *record) noteContext(c *runtime.ExecutionContextDescription) {
	var about struct {
		IsDefault bool
		FrameID   string
	}
	if json.Unmarshal(c.AuxData, &about) != nil || !about.IsDefault {
		return
	}
	if r.contexts == nil {
		r.contexts = map[cdp.FrameID]runtime.ExecutionContextID{}
	}
	r.contexts[cdp.FrameID(about.FrameID)] = c.ID
}

func (r *record) noteRequest(address string) {
	if leavesMachine(address) {
		r.blocked = append(r.blocked, address)
	}
}

func (r *record) context(frame cdp.FrameID) runtime.ExecutionContextID {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.contexts[frame]
}

func leavesMachine(address string) bool {
	u, err := url.Parse(address)
	if err != nil || u.Host == "" {
		return false
	}
	return u.Hostname() != "localhost" && !net.ParseIP(u.Hostname()).IsLoopback()
}

func describe(e *runtime.ExceptionDetails) string {
	if e.Exception != nil && e.Exception.Description != "" {
		return e.Exception.Description
	}
	return e.Text
}
