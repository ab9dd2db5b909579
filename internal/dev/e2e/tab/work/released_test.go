package work

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/novikoff/novikoff/internal/dev/browsertest"
	"github.com/novikoff/novikoff/internal/dev/e2e"
	"github.com/novikoff/novikoff/internal/dev/e2e/tab"
	"github.com/novikoff/novikoff/internal/dev/released"
	"github.com/novikoff/novikoff/internal/homework/assign"
	"github.com/novikoff/novikoff/internal/notebook/nb"
)

// fillStorage writes the databases as they were recorded, and adds a notebook that was renamed to a name with %.
const fillStorage = `Promise.all(JSON.parse(%s).databases.map(({name, version, stores}) => new Promise((resolve, reject) => {
	stores.files["hw1 100%%.ipynb"] = {...stores.files["my notes.ipynb"], name: "hw1 100%%.ipynb", path: "hw1 100%%.ipynb"};
	const request = indexedDB.open(name, version);
	request.onupgradeneeded = () => {
		for (const [name, items] of Object.entries(stores)) {
			const store = request.result.createObjectStore(name);
			for (const [key, item] of Object.entries(items)) store.put(item, key);
		}
	};
	request.onsuccess = () => resolve(request.result.close());
	request.onerror = reject;
}))).then(() => true)`

func TestWorkThatTheReleasedSiteStoredIsAllThere(t *testing.T) {
	site, page := newSite(t), browsertest.New(t)
	recorded := e2e.Read(t, released.Unpack(t, "859668f"), "browser.json")
	var stored struct {
		Databases []struct {
			Stores struct {
				Files map[string]struct{ Content json.RawMessage }
			}
		}
	}
	e2e.Must(t, json.Unmarshal([]byte(recorded), &stored))
	before := func(name string) *nb.Notebook {
		n, err := nb.Parse(stored.Databases[0].Stores.Files[name].Content)
		e2e.Must(t, err)
		return n
	}
	page.Open(site.URL + "lite/jupyter-lite.json")
	page.Eval(call(fillStorage, recorded), nil)
	site.publishAgain(t, homework, func(n *nb.Notebook) { cellOf(n, "score-text").Source += " A new hint." })

	s := arrive(t, page, site, homework)
	s.sees("A new hint.")
	after := s.Notebook()
	for _, c := range before(homework).Cells {
		if c.Role().Solution && cellOf(after, c.ID).Source != c.Source {
			t.Errorf("the answer %s has become\n%s", c.ID, cellOf(after, c.ID).Source)
		}
	}
	seed, _ := assign.Seed(before(homework))
	wantSeed(t, after, seed)

	s.OpenNotebook(lesson)
	page.WaitText(notes, "differs from the published one")
	s.sees("my own cell")
	for _, name := range []string{"my notes.ipynb", "hw1 100 percent.ipynb"} {
		e2e.WantText(t, s.text(call("student.stored(%s)", name)), before("my notes.ipynb").Cells[0].Source)
	}
	csv := s.text(`jupyterapp.serviceManager.contents.get("mine.csv", {content: true}).then((file) => file.content)`)
	if want := strings.TrimSpace(string(stored.Databases[0].Stores.Files["mine.csv"].Content)); string(tab.Quote(csv)) != want {
		t.Errorf("mine.csv holds %q, want %s", csv, want)
	}
}
