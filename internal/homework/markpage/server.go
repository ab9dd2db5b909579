// Package markpage serves the page on which a marker works, to a browser on this machine.
// The server renders every view; the page's script only sends keys and forms.
package markpage

import (
	"bytes"
	"crypto/rand"
	"crypto/subtle"
	_ "embed"
	"errors"
	"fmt"
	"html/template"
	"net"
	"net/http"
	"net/url"
	"strings"
	"sync"

	"github.com/novikoff/novikoff/internal/homework/decision"
	"github.com/novikoff/novikoff/internal/homework/gradebook"
)

var (
	//go:embed page.html
	pageSource string
	//go:embed page.css
	style string
	//go:embed page.js
	script string
)

var templates = template.Must(template.New("").Funcs(functions).Parse(pageSource))

// A Server is the page of one sitting.
type Server struct {
	finish func() (string, error)
	token  string

	lock       sync.Mutex // of the sitting, and of the rest
	sitting    *gradebook.Sitting
	ticket     string // is exchanged for the token, once
	unfinished bool
}

// New returns a server. finish writes the grades, and says what it wrote.
func New(sitting *gradebook.Sitting, finish func() (string, error)) *Server {
	return &Server{sitting: sitting, finish: finish, token: rand.Text(), ticket: rand.Text()}
}

// Path returns the path and the query of the page's address.
func (s *Server) Path() string { return "/?token=" + s.token }

// PathForOneUse is a Path that works once, and so may go on a browser's command line, which other users can read.
func (s *Server) PathForOneUse() string { return "/?ticket=" + s.ticket }

// Unfinished reports whether something was decided since the grades were last written.
func (s *Server) Unfinished() bool {
	s.lock.Lock()
	defer s.lock.Unlock()
	return s.unfinished
}

func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	const largestForm = 4 << 20
	w.Header().Set("Cache-Control", "no-store")
	w.Header().Set("Referrer-Policy", "same-origin")
	w.Header().Set("X-Content-Type-Options", "nosniff")
	if !isFromThisPage(r) {
		http.Error(w, "This request is not from the marking page.", http.StatusForbidden)
		return
	}
	isPage, query := r.URL.Path == "/" && r.Method == http.MethodGet, r.URL.Query()
	switch {
	case isPage && s.takeTicket(query.Get("ticket")):
		http.Redirect(w, r, s.Path(), http.StatusSeeOther)
	case isPage && matches(query.Get("token"), s.token):
		s.servePage(w)
	case r.Method == http.MethodPost && matches(r.Header.Get("X-Token"), s.token):
		r.Body = http.MaxBytesReader(w, r.Body, largestForm)
		s.serveAction(w, r)
	default:
		http.Error(w, "Open the address that novikoff mark printed, with its token.", http.StatusForbidden)
	}
}

// isFromThisPage refuses another site's request, also if that site's name leads to this machine.
// The port may be any, as it is through ssh -L.
func isFromThisPage(r *http.Request) bool {
	host, _, _ := net.SplitHostPort(r.Host)
	origin := r.Header.Get("Origin")
	return (host == "127.0.0.1" || host == "localhost") && (origin == "" || origin == "http://"+r.Host)
}

func matches(given, secret string) bool {
	return secret != "" && subtle.ConstantTimeCompare([]byte(given), []byte(secret)) == 1
}

func (s *Server) takeTicket(given string) bool {
	s.lock.Lock()
	defer s.lock.Unlock()
	valid := matches(given, s.ticket)
	if valid {
		s.ticket = ""
	}
	return valid
}

func (s *Server) servePage(w http.ResponseWriter) {
	s.lock.Lock()
	defer s.lock.Unlock()
	nonce := rand.Text()
	w.Header().Set("Content-Security-Policy", "default-src 'none'; script-src 'nonce-"+nonce+
		"'; style-src 'unsafe-inline'; img-src data:; connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'")
	write(w, "page", map[string]any{"Title": s.sitting.Title(), "Nonce": nonce, "Style": template.CSS(gradebook.Style + style), "Script": template.JS(script)})
}

// serveAction does what the path names, and answers with the view that follows, or with an error as plain text.
func (s *Server) serveAction(w http.ResponseWriter, r *http.Request) {
	s.lock.Lock()
	defer s.lock.Unlock()
	if err := errors.Join(r.ParseForm(), s.sitting.Refresh()); err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
		return
	}
	form := r.PostForm
	at, move := gradebook.Place{Tab: form.Get("tab"), Task: form.Get("task"), Student: strings.TrimSpace(form.Get("student"))}, gradebook.Move(form.Get("move"))
	v := view{Page: s.sitting.Page(), Sitting: s.sitting, Names: form.Get("names") == "true"}
	var err error
	switch r.URL.Path {
	case "/show":
	case "/prepare":
		// Formulas are slow to draw, and are remembered. So the next answer's are drawn while the marker reads this one.
		if v.View = s.sitting.Show(at, gradebook.Stay); v.Ahead != nil {
			v.Task = v.Ahead
			_ = templates.ExecuteTemplate(&bytes.Buffer{}, "view", v) // a fault shows when the marker gets there
		}
		return
	case "/mark":
		err = s.changed(s.mark(at, form))
	case "/item":
		err = s.changed(s.setItem(at, form))
	case "/undo":
		at, err = s.sitting.Undo()
		err = s.changed(err)
	case "/finish":
		if v.Finished, err = s.finish(); err == nil {
			s.unfinished, err = false, s.sitting.Refresh()
		}
	default:
		err = errors.New("there is no such action")
	}
	if err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
		return
	}
	v.View = s.sitting.Show(at, move)
	write(w, "view", v)
}

// changed notes that the record has grown, unless there was an error, which it returns.
func (s *Server) changed(err error) error {
	s.unfinished = s.unfinished || err == nil
	return err
}

func (s *Server) mark(at gradebook.Place, form url.Values) error {
	m := decision.Mark{Items: form["item"], Comment: strings.TrimSpace(strings.ReplaceAll(form.Get("comment"), "\r\n", "\n"))}
	if m.Items != nil {
		m.From, _ = gradebook.ParsePoints(form.Get("from"))
	}
	if text := strings.TrimSpace(form.Get("points")); text != "" {
		points, ok := gradebook.ParsePoints(text)
		if !ok {
			return fmt.Errorf("the points, %q, are not a number", text)
		}
		m.Points = &points
	}
	return s.sitting.Mark(at, strings.Fields(form.Get("keys")), m)
}

func (s *Server) setItem(at gradebook.Place, form url.Values) error {
	points, ok := gradebook.ParsePoints(form.Get("points"))
	if !ok {
		return fmt.Errorf("the item's points, %q, are not a number such as +2 or -0.5", form.Get("points"))
	}
	item := gradebook.Item{ID: form.Get("id"), Replaces: strings.Fields(form.Get("replaces")), Points: points, Text: form.Get("text")}
	return s.sitting.SetItem(at, form.Get("exercise"), item)
}

func write(w http.ResponseWriter, name string, data any) {
	var content bytes.Buffer
	if err := templates.ExecuteTemplate(&content, name, data); err != nil {
		http.Error(w, err.Error(), http.StatusInternalServerError)
		return
	}
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	_, _ = w.Write(content.Bytes()) // the page reports a broken connection itself
}
