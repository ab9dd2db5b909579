package homework

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"strconv"
	"time"

	"github.com/pkg/browser"

	"github.com/novikoff/novikoff/internal/homework/gradebook"
	"github.com/novikoff/novikoff/internal/homework/markpage"
)

// A Marking is one run of novikoff mark.
type Marking struct {
	Marker      string
	Part, Parts int
	Port        int  // 0 for any free one
	Browser     bool // whether to open one
}

// Run serves the marking page for the gradebook in dir until ctx ends. It then writes the grades, if they are out of date.
func (m Marking) Run(ctx context.Context, dir string, output io.Writer) error {
	sitting, err := gradebook.Sit(dir, m.Marker, m.Part, m.Parts)
	if err != nil {
		return err
	}
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", net.JoinHostPort("127.0.0.1", strconv.Itoa(m.Port)))
	if err != nil {
		return fmt.Errorf("%w; choose another --port, or leave it out", err)
	}
	page, address := markpage.New(sitting, finisher(dir)), "http://"+listener.Addr().String()
	server := &http.Server{Handler: page, ReadHeaderTimeout: time.Minute}
	_, _ = fmt.Fprintf(output, "Marking %s as %s. The page is at\n\n    %s\n\nEach decision is saved at once. Press Ctrl-C to stop.\n", dir, m.Marker, address+page.Path())
	if m.Browser {
		// Where none opens, the address above serves.
		go func(url string) { _ = browser.OpenURL(url) }(address + page.PathForOneUse())
	}
	defer context.AfterFunc(ctx, func() { _ = server.Close() })()
	if err := server.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	if !page.Unfinished() {
		return nil
	}
	report, err := Finish(dir, "")
	if err != nil {
		report.Next = fmt.Sprintf("Your decisions are saved, but the grades were not written: %v\n", err)
	}
	_, err = fmt.Fprint(output, "\n", report)
	return err
}

// finisher returns what the page's Finish does. A page is read from the top, so the next steps come first.
func finisher(dir string) func() (string, error) {
	return func() (string, error) {
		report, err := Finish(dir, "")
		return report.Next + "\n" + report.Class, err
	}
}
