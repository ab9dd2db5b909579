package jupyter

import (
	"net/http"
	"testing"
	"time"
)

// leadsTo returns where a link redirects, or "" if it does not.
func leadsTo(t *testing.T, link string) string {
	request, err := http.NewRequestWithContext(t.Context(), http.MethodGet, link, nil)
	if err != nil {
		t.Fatal(err)
	}
	response, err := new(http.Transport).RoundTrip(request)
	if err != nil {
		return ""
	}
	defer func() { _ = response.Body.Close() }()
	return response.Header.Get("Location")
}

func TestTheBrowsersLinkWorksOnceAndNotForLong(t *testing.T) {
	const target = "/lab?token=secret"
	link, err := oneTimeLink(t.Context(), target, time.Hour)
	if err != nil {
		t.Fatal(err)
	}
	if wrong, first, second := leadsTo(t, link+"x"), leadsTo(t, link), leadsTo(t, link); wrong != "" || first != target || second != "" {
		t.Errorf("a mistyped link leads to %q; the link to %q, and then to %q", wrong, first, second)
	}

	if link, err = oneTimeLink(t.Context(), target, time.Millisecond); err != nil {
		t.Fatal(err)
	}
	time.Sleep(time.Second)
	if late := leadsTo(t, link); late != "" {
		t.Errorf("after its life the link leads to %q", late)
	}
}

func TestTheOwnerOfAConnection(t *testing.T) {
	const table = `  sl  local_address rem_address   st tx_queue rx_queue tr tm->when retrnsmt   uid  timeout inode
   0: 0100007F:1F90 0100007F:C350 01 00000000:00000000 00:00000000 00000000  1000        0 11
   1: 0100007F:C350 0100007F:1F90 01 00000000:00000000 00:00000000 00000000  1001        0 12
   2: 0100007F:C350 0100007F:1F90 06 00000000:00000000 03:00000100 00000000     0        0 0
`
	if client, server, none := ownerOf(table, 50000, 8080), ownerOf(table, 8080, 50000), ownerOf(table, 50001, 8080); client != 1001 || server != 1000 || none != 0 {
		t.Errorf("the owners are %d, %d and %d", client, server, none)
	}
}
