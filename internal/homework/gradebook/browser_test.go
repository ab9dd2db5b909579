package gradebook

import (
	"bytes"
	"encoding/base64"
	"image"
	"image/png"
	"path/filepath"
	"strings"
	"testing"

	"github.com/novikoff/novikoff/internal/dev/browsertest"
	"github.com/novikoff/novikoff/internal/dev/testenv"
	"github.com/novikoff/novikoff/internal/homework/grade"
	"github.com/novikoff/novikoff/internal/homework/sheet"
	"github.com/novikoff/novikoff/internal/notebook/nb"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

// picture returns a PNG of four bytes a pixel, as base64.
func picture(side int) string {
	var content bytes.Buffer
	_ = (&png.Encoder{CompressionLevel: png.NoCompression}).Encode(&content, image.NewNRGBA(image.Rect(0, 0, side, side)))
	return base64.StdEncoding.EncodeToString(content.Bytes())
}

func TestPagesShowFormulasAndPicturesAndNothingMore(t *testing.T) {
	f := folder{t, t.TempDir()}
	book := must(Open(f.dir, homework, 0, sheet.Reader{}))
	defer func() { _ = book.Close() }()
	if err := book.KeepTemml(must(testenv.GetGo(t).Temml(t.Context()))); err != nil {
		t.Fatal(err)
	}

	careful := row("s3", right, "Then *so* $k_1 \\le (R/\\gamma)^2_*$, and\n\n$$a\n- b$$\n\n![small](attachment:a.png) ![photo](attachment:b.png)")
	careful.Answers["why"][0].Attach("a.png", "image/png", picture(20))
	careful.Answers["why"][0].Attach("b.png", "image/png", picture(600))
	html := nb.NewCell(nb.Code, "show()")
	html.Outputs = []*nb.Output{{Type: nb.DisplayData, Data: map[string]any{
		"text/html": `</blockquote></section><table><tr><td onclick="x()">cell<style>*{display:none}</style><iframe src="x.html"></iframe><img src="x.png">`,
	}}}
	untidy := row("s1", right, `<b>So</b> <script>x()</script> $\href{other.html}{x}$ $\gdef\gamma{0}$ [link](javascript:x()) ![far](http://127.0.0.1:9/x.png)`)
	untidy.Answers["why"] = append(untidy.Answers["why"], html)
	must(book.Add([]*grade.Row{untidy, careful}, "download", nil))
	must(book.Write())

	page := browsertest.New(t)
	for name, pictures := range map[string]int{WrittenFile: 2, "feedback/s3.html": 1} {
		page.OpenFile(filepath.Join(f.dir, name))
		for selector, want := range map[string]int{
			"body > section blockquote em": 1, "body > section blockquote math[display=block]": 1, "img": pictures,
			"section a, section b, section style, script, iframe, [onclick]": 0,
		} {
			if got := page.Count(selector); got != want {
				t.Errorf("%s has %d of %q, want %d", name, got, selector, want)
			}
		}
		var loaded bool
		if page.Eval(`[...document.images].every(i => i.naturalWidth > 0)`, &loaded); !loaded {
			t.Errorf("a picture of %s did not load", name)
		}
		f.expect(name, "<mi>γ</mi>")
		page.CheckClean()
	}
	f.expect(WrittenFile, "&lt;b&gt;So", "&lt;script&gt;x()", `$\href{other.html}{x}$`, "127.0.0.1:9/x.png")
	if own := f.read("feedback/s3.html"); len(own) > 10_000 || !strings.Contains(own, "a large picture") {
		t.Errorf("the feedback page has %d bytes, and should name its large picture", len(own))
	}
}
