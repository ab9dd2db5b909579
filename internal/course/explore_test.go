package course

import (
	"bytes"
	"testing"

	"github.com/novikoff/novikoff/internal/course/site"
	"github.com/novikoff/novikoff/internal/dev/testenv"
)

func TestTheExplorerTakesNothingOfTheAuthors(t *testing.T) {
	const page = `<html><head lang="en"><header>`
	own := fileSet{"Explore.html": []byte(page)}
	files := fileSet{"Explore.html": []byte(page), "lite/files/Explore.html": []byte(page), "lite/lab/index.html": []byte(page)}
	if err := files.addExplorer(t.Context(), testenv.GetGo(t).Home, []site.Page{{Name: "Explore"}}, own); err != nil {
		t.Fatal(err)
	}
	for name, want := range map[string]string{
		"Explore.html": page, "lite/files/Explore.html": page,
		"lite/lab/index.html": `<html><head lang="en"><meta name="novikoff-explore" content="../../novikoff-explore.html"><header>`,
	} {
		if string(files[name]) != want {
			t.Errorf("%s is %s, want %s", name, files[name], want)
		}
	}
	if !bytes.Contains(files["novikoff-explore.html"], []byte("novikoff-figure")) || files["explore.html"] != nil {
		t.Error("the Explorer's page did not take its other name")
	}
	if !bytes.Contains(files["novikoff-explore.html"], []byte(`<nav><a href="./Explore.html">`)) {
		t.Error("the Explorer's page has no link back to the site")
	}
}
