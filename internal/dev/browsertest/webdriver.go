package browsertest

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"strconv"
	"testing"

	"github.com/novikoff/novikoff/internal/base/proc"
)

// A Driver is Firefox or WebKit, driven through plain WebDriver. It works in one
// document at a time: the page, or the iframe that it has entered.
type Driver struct {
	t       testing.TB
	session string // the URL that commands are sent under
}

// InOtherBrowsers runs the test in Firefox and in WebKit. Each is skipped where
// it is not installed, unless CI=true.
func InOtherBrowsers(t *testing.T, test func(t *testing.T, d *Driver)) {
	t.Run("Firefox", func(t *testing.T) { test(t, firefox(t)) })
	t.Run("WebKit", func(t *testing.T) { test(t, webKit(t)) })
}

type object = map[string]any

func firefox(t testing.TB) *Driver {
	// Whatever is not for this machine goes to a proxy on a closed port of this machine.
	quiet := object{
		"network.proxy.type": 1, "network.proxy.failover_direct": false, "network.proxy.allow_bypass": false,
		"network.proxy.http": "127.0.0.1", "network.proxy.http_port": 9, "network.proxy.ssl": "127.0.0.1", "network.proxy.ssl_port": 9,
		"services.settings.server": "data:,#remote-settings-dummy/v1", "app.update.enabled": false, "toolkit.telemetry.enabled": false,
		"datareporting.policy.dataSubmissionEnabled": false, "network.captive-portal-service.enabled": false,
		"network.connectivity-service.enabled": false, "network.trr.mode": 5, "network.dns.disablePrefetch": true,
	}
	options := object{"binary": Program(t, "firefox-esr", "firefox"), "args": []string{"-headless"}, "prefs": quiet}
	return drive(t, object{"moz:firefoxOptions": options}, Program(t, "geckodriver"), "--websocket-port=0")
}

func webKit(t testing.TB) *Driver {
	installed, _ := filepath.Glob("/usr/lib/*/webkit*/MiniBrowser")
	options := object{"binary": Program(t, append([]string{"MiniBrowser"}, installed...)...), "args": []string{"--automation"}}
	return drive(t, object{"webkitgtk:browserOptions": options}, Program(t, "xvfb-run"), "-a", Program(t, "WebKitWebDriver"))
}

func drive(t testing.TB, capabilities object, program string, args ...string) *Driver {
	d := &Driver{t: t}
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	d.check(err)
	port := strconv.Itoa(listener.Addr().(*net.TCPAddr).Port)
	d.check(listener.Close())
	home, err := os.MkdirTemp("", "novikoff-browser-") // not t.TempDir: a browser that is ending may still write there
	d.check(err)

	ctx, stop := context.WithCancel(context.Background())
	cmd := proc.Command(ctx, program, append(args, "--host=127.0.0.1", "--port="+port)...)
	cmd.Env = append(os.Environ(), "HOME="+home, "XDG_CACHE_HOME="+home, "TMPDIR="+home, "MOZ_REMOTE_SETTINGS_DEVTOOLS=1", "NO_AT_BRIDGE=1")
	d.check(cmd.Start())
	t.Cleanup(func() {
		_ = d.send(http.MethodDelete, "", nil, nil) // closes the browser, if it started
		stop()
		_ = cmd.Wait()
		_ = os.RemoveAll(home)
	})
	d.session = "http://127.0.0.1:" + port
	d.check(poll(func() error { return d.send(http.MethodGet, "/status", nil, nil) }))
	var started struct{ SessionID string }
	capabilities["timeouts"] = object{"script": patience.Milliseconds()}
	d.post("/session", object{"capabilities": object{"alwaysMatch": capabilities}}, &started)
	d.session += "/session/" + started.SessionID
	d.post("/window/rect", object{"width": 1200, "height": 950}, nil)
	return d
}

// Open loads a URL.
func (d *Driver) Open(address string) { d.post("/url", object{"url": address}, nil) }

// Eval is [Frame.Eval].
func (d *Driver) Eval(expression string, result any) {
	d.t.Helper()
	d.check(d.evaluate(expression, result))
}

// Wait is [Frame.Wait].
func (d *Driver) Wait(expression string) {
	d.t.Helper()
	d.check(poll(func() error {
		var holds bool
		if err := d.evaluate("Boolean(await ("+expression+"))", &holds); err != nil || holds {
			return err
		}
		return fmt.Errorf("waiting for %s: %w", expression, errNotYet)
	}))
}

// WaitText is [Frame.WaitText].
func (d *Driver) WaitText(selector, text string) {
	d.t.Helper()
	d.Wait(query(selector) + ".textContent.includes(" + quote(text) + ")")
}

// Click waits for an element, and clicks it with the mouse.
func (d *Driver) Click(selector string) {
	d.t.Helper()
	d.post("/element/"+d.find(selector)[elementKey]+"/click", object{}, nil)
}

// Keys types into whatever has the focus.
func (d *Driver) Keys(text string) {
	d.t.Helper()
	var strokes []object
	for _, key := range text {
		strokes = append(strokes, object{"type": "keyDown", "value": string(key)}, object{"type": "keyUp", "value": string(key)})
	}
	d.post("/actions", object{"actions": []object{{"type": "key", "id": "keyboard", "actions": strokes}}}, nil)
}

// Enter waits for an iframe, and works in it until [Driver.Leave].
func (d *Driver) Enter(selector string) {
	d.t.Helper()
	d.post("/frame", object{"id": d.find(selector)}, nil)
}

// Leave goes back to the page.
func (d *Driver) Leave() { d.post("/frame", object{"id": nil}, nil) }

// Screenshot writes a PNG of the viewport.
func (d *Driver) Screenshot(path string) {
	var png []byte
	d.check(d.send(http.MethodGet, "/screenshot", nil, &png))
	d.check(os.WriteFile(path, png, 0o644))
}

// elementKey is WebDriver's name for the field that identifies an element.
const elementKey = "element-6066-11e4-a52e-4f735466cecf"

func (d *Driver) find(selector string) (element map[string]string) {
	d.t.Helper()
	d.Wait(query(selector))
	d.post("/element", object{"using": "css selector", "value": selector}, &element)
	return element
}

func (d *Driver) evaluate(expression string, result any) error {
	return d.send(http.MethodPost, "/execute/sync", object{"script": "return (async () => (" + expression + "))()", "args": []any{}}, result)
}

func (d *Driver) post(path string, body object, result any) {
	d.t.Helper()
	d.check(d.send(http.MethodPost, path, body, result))
}

func (d *Driver) send(method, path string, body object, result any) error {
	var content []byte
	if body != nil {
		content, _ = json.Marshal(body) // only strings, numbers and maps of them
	}
	request, err := http.NewRequest(method, d.session+path, bytes.NewReader(content))
	if err != nil {
		return err
	}
	request.Header.Set("Content-Type", "application/json")
	response, err := (&http.Client{Timeout: 2 * patience}).Do(request)
	if err != nil {
		return err
	}
	var reply struct{ Value json.RawMessage }
	switch err := errors.Join(json.NewDecoder(response.Body).Decode(&reply), response.Body.Close()); {
	case err != nil || response.StatusCode != http.StatusOK:
		return errors.Join(err, fmt.Errorf("%s: %.500s", path, reply.Value))
	case result == nil:
		return nil
	}
	return json.Unmarshal(reply.Value, result)
}

func (d *Driver) check(err error) {
	d.t.Helper()
	if err != nil {
		d.t.Fatalf("browser: %v", err)
	}
}
