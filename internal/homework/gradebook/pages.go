package gradebook

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"embed"
	"errors"
	"fmt"
	"html/template"
	"io/fs"
	"net/url"
	"os"
	"path"
	"slices"
	"strings"

	"github.com/novikoff/novikoff/internal/base/atomicfile"
	"github.com/novikoff/novikoff/internal/homework/grade"
	"github.com/novikoff/novikoff/internal/homework/markup"
	"github.com/novikoff/novikoff/internal/homework/sheet"
	"github.com/novikoff/novikoff/internal/notebook/nb"
)

var (
	//go:embed pages/*.html
	pageFiles embed.FS
	// Style is the style sheet of the pages.
	//go:embed pages/style.css
	Style string
)

// Templates escape a student's text, and the pages' policy allows no script and no network.
var pages = template.Must(template.New("").Funcs(template.FuncMap{
	"number":    Number,
	"sentences": sentences,
	"unmarked":  grade.WithoutMarkers,
	"style":     func() template.CSS { return template.CSS(Style) },
	"link":      func(page string) string { return FeedbackDir + "/" + url.PathEscape(page) },
}).ParseFS(pageFiles, "pages/*.html"))

// A Page renders the parts of a page.
type Page struct {
	markup.Renderer
	Title   string
	Summary *Summary
	Cards   []*card
	Card    *card

	pictured grade.Writing // the cells that have the pictures of the questions
}

// Heading returns an exercise's title as HTML.
func (p Page) Heading(e grade.Exercise) template.HTML { return p.Line(cmp.Or(e.Title, e.ID)) }

// Instructors returns a question or a model answer as HTML.
func (p Page) Instructors(text string) template.HTML {
	// Jupyter calls every pasted picture image.png, so only the cells of this text may be asked for one.
	return p.Given(text, slices.DeleteFunc(slices.Clone(p.pictured), func(c *nb.Cell) bool {
		return !slices.ContainsFunc(strings.Split(c.Source, "\n"), func(line string) bool {
			return strings.Contains(line, "attachment:") && strings.Contains(text, strings.TrimSpace(line))
		})
	})...)
}

func (b *Book) writePages(cards []*card, summary *Summary) error {
	title, files := b.assignment.Title, map[string]bool{}
	var pictureErr error
	// A class's photographs would make one page too large to open, so they lie beside it.
	beside := b.renderer(func(p markup.Picture) string {
		const largestInline = 200 << 10
		if len(p.Content) <= largestInline || p.Extension() == ".svg" { // as a file, an SVG could be opened and run scripts
			return p.DataURL()
		}
		name := fmt.Sprintf("%.12x%s", sha256.Sum256(p.Content), p.Extension())
		files[name], pictureErr = true, errors.Join(pictureErr, atomicfile.Update(b.path(stateDir, picturesDir, name), p.Content, 0o644))
		return path.Join(stateDir, picturesDir, name)
	})
	err := errors.Join(
		writePage(b.path(SummaryFile), SummaryFile, Page{Renderer: beside, Title: title + " – class summary", Summary: summary, Cards: cards}),
		writePage(b.path(WrittenFile), WrittenFile, Page{Renderer: beside, Title: title + " – written answers", Summary: summary, Cards: cards, pictured: b.assignment.Pictured}),
	)
	err = errors.Join(err, pictureErr, sweep(b.path(stateDir, picturesDir), files))
	for _, c := range cards {
		if c.Counted && err == nil {
			own := Page{Renderer: b.renderer(inlineUpTo(1 << 20)), Title: title, Summary: &Summary{Max: summary.Max}, Card: c}
			err = writePage(b.path(FeedbackDir, c.Page), "feedback.html", own)
		}
	}
	return err
}

const picturesDir = "pictures"

// inlineUpTo keeps a feedback page one file, and a class's pages small enough to upload.
func inlineUpTo(bytes int) func(markup.Picture) string {
	return func(p markup.Picture) string {
		if len(p.Content) > bytes {
			return ""
		}
		bytes -= len(p.Content)
		return p.DataURL()
	}
}

func writePage(path, name string, data Page) error {
	var content bytes.Buffer
	if err := pages.ExecuteTemplate(&content, name, data); err != nil {
		return err
	}
	return atomicfile.Update(path, content.Bytes(), 0o644)
}

// removeStalePages removes the feedback pages of the last run that this run will not write. Other files stay.
func (b *Book) removeStalePages(cards []*card) error {
	last, err := sheet.Reader{}.Read(b.lastGrades(), leadingColumns...)
	if err != nil {
		return nil // there was no last run
	}
	used, wanted := map[string]bool{}, map[string]bool{}
	for _, c := range cards {
		wanted[c.Page] = true
	}
	for _, row := range last.Rows {
		if row.Cell(last.Column("total")) == "" {
			continue
		}
		name := pageName(row.Cell(last.Column("student")), used)
		if wanted[name] {
			continue
		}
		if err := os.Remove(b.path(FeedbackDir, name)); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	return nil
}
