package jupyter

import (
	"context"
	"crypto/rand"
	"fmt"
	"net"
	"net/http"
	"net/netip"
	"os"
	"strconv"
	"strings"
	"sync/atomic"
	"time"
)

// linkLife is how long a browser has to start and follow its link.
const linkLife = 2 * time.Minute

// openBrowser shows an address that holds the token. Every user of the machine can
// read a browser's command line, so the browser gets a link that works only once.
// Jupyter's own way, a private file, fails in a snap's browser and in one outside WSL.
func (s Server) openBrowser(ctx context.Context, address string) {
	link, err := oneTimeLink(ctx, address, linkLife)
	if err != nil {
		return // the user has the printed address
	}
	_ = s.Install.PythonCommand(ctx, "-c", "import sys, webbrowser; webbrowser.open_new_tab(sys.argv[1])", link).Run()
}

// oneTimeLink returns a link that leads to the target once, within its life.
func oneTimeLink(ctx context.Context, target string, life time.Duration) (string, error) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return "", err
	}
	path, port := "/"+rand.Text(), listener.Addr().(*net.TCPAddr).Port
	var used atomic.Bool
	server := &http.Server{Handler: http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Cache-Control", "no-store")
		if r.URL.Path != path || fromAnotherUser(r.RemoteAddr, port) || used.Swap(true) {
			http.Error(w, "This link works only once. Open the address that novikoff printed in the terminal.", http.StatusGone)
			return
		}
		http.Redirect(w, r, target, http.StatusSeeOther)
	})}
	go func() { _ = server.Serve(listener) }()
	time.AfterFunc(life, func() { _ = server.Close() })
	context.AfterFunc(ctx, func() { _ = server.Close() })
	return "http://" + listener.Addr().String() + path, nil
}

// fromAnotherUser keeps somebody who is quicker than the browser from using its link.
// Only Linux says who owns a connection. Root is trusted: WSL passes connections on as root.
func fromAnotherUser(client string, serverPort int) bool {
	from, _ := netip.ParseAddrPort(client)
	for _, name := range []string{"/proc/net/tcp", "/proc/net/tcp6"} {
		table, _ := os.ReadFile(name)
		if uid := ownerOf(string(table), int(from.Port()), serverPort); uid > 0 && uid != os.Getuid() {
			return true
		}
	}
	return false
}

// ownerOf returns the user who has a socket between two ports in a table like
// /proc/net/tcp. It returns 0, which is root, if the table has no other.
func ownerOf(table string, localPort, remotePort int) (uid int) {
	const localColumn, remoteColumn, uidColumn = 1, 2, 7
	local, remote := fmt.Sprintf(":%04X", localPort), fmt.Sprintf(":%04X", remotePort)
	for line := range strings.Lines(table) {
		row := strings.Fields(line)
		if len(row) > uidColumn && strings.HasSuffix(row[localColumn], local) && strings.HasSuffix(row[remoteColumn], remote) {
			owner, _ := strconv.Atoi(row[uidColumn])
			uid = max(uid, owner)
		}
	}
	return uid
}
