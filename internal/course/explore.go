package course

import (
	"bytes"
	"context"
	"fmt"
	"html"
	"net/url"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/novikoff/novikoff/internal/base/assets"
	"github.com/novikoff/novikoff/internal/course/site"
	"github.com/novikoff/novikoff/widgets"
)

var headOfPage = regexp.MustCompile(`<head\b[^>]*>`)

// addExplorer gives a site the Explorer's own page, and names it in the head of
// the site's other pages, where an Explorer looks for it to offer "Copy link".
// The page links back to the site's first page. The author's own files stay as they are.
func (files fileSet) addExplorer(ctx context.Context, home string, pages []site.Page, own fileSet) error {
	var page bytes.Buffer
	if err := widgets.WriteExplorePage(assets.InHome(ctx, home), &page); err != nil {
		return err
	}
	name := "explore.html"
	for other := range files {
		if strings.EqualFold(other, "explore.html") { // a notebook's page, or a file of the author's
			name = "novikoff-explore.html"
		}
	}
	for file, content := range files {
		if _, isOwn := own[strings.TrimPrefix(file, liteDir+"files/")]; isOwn || path.Ext(file) != ".html" {
			continue
		}
		if head := headOfPage.FindIndex(content); head != nil {
			meta := fmt.Sprintf(`<meta name="novikoff-explore" content="%s%s">`, strings.Repeat("../", strings.Count(file, "/")), name)
			files[file] = slices.Concat(content[:head[1]], []byte(meta), content[head[1]:])
		}
	}
	first := "index.html"
	if len(pages) == 1 { // such a site has no list of contents
		first = "./" + url.PathEscape(pages[0].Name) + ".html"
	}
	back := fmt.Sprintf(`<main><nav><a href="%s">Back to the course</a></nav>`, html.EscapeString(first))
	files[name] = bytes.Replace(page.Bytes(), []byte("<main>"), []byte(back), 1)
	return nil
}
