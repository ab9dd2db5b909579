//go:build slow

package browsertest

import (
	"io"
	"net/http"
	"net/http/httptest"
	"testing"
)

func TestOtherBrowsersReachIntoASandboxedFrame(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		_, _ = io.WriteString(w, `<!DOCTYPE html><p>outside</p><iframe sandbox="allow-scripts"
			srcdoc="<input id=word><button onclick='this.textContent = word.value'>copy</button>"></iframe>`)
	}))
	defer server.Close()
	InOtherBrowsers(t, func(t *testing.T, d *Driver) {
		d.Open(server.URL)
		d.Enter("iframe")
		d.Click("input")
		d.Keys("margin")
		d.Click("button")
		d.WaitText("button", "margin")
		d.Leave()
		d.WaitText("p", "outside")
	})
}
