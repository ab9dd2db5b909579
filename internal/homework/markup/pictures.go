package markup

import (
	"encoding/base64"
	"fmt"
	"html/template"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"github.com/novikoff/novikoff/internal/notebook/nb"
)

// A Picture is the content of an image file. An SVG in an img element runs no script.
type Picture struct {
	Type    string // such as "image/png"
	Content []byte
}

// pictureTypes lists the types that browsers show, the best for a figure first.
var pictureTypes = []string{"image/svg+xml", "image/png", "image/jpeg", "image/gif", "image/webp"}

// DataURL returns an address that holds the picture itself.
func (p Picture) DataURL() string {
	return "data:" + p.Type + ";base64," + base64.StdEncoding.EncodeToString(p.Content)
}

// Extension returns the end of its file's name, such as ".png".
func (p Picture) Extension() string {
	return "." + strings.TrimSuffix(strings.TrimPrefix(p.Type, "image/"), "+xml")
}

// pictureIn finds a picture among a notebook's texts by MIME type.
func pictureIn(text func(mimeType string) string) (Picture, bool) {
	for _, mimeType := range pictureTypes {
		stored := strings.TrimSpace(text(mimeType))
		if strings.HasPrefix(stored, "<") {
			return Picture{mimeType, []byte(stored)}, true
		}
		if content, err := base64.StdEncoding.DecodeString(stored); err == nil && stored != "" {
			return Picture{mimeType, content}, true
		}
	}
	return Picture{}, false
}

var dataURL = regexp.MustCompile(`data:(image/[\w+]+);base64,([A-Za-z0-9+/=]+)`)

func pictureAt(address string) (Picture, bool) {
	match := dataURL.FindStringSubmatch(address)
	return pictureIn(func(mimeType string) string {
		if match == nil || match[1] != mimeType {
			return ""
		}
		return match[2]
	})
}

const attachment = "attachment:"

// attached returns a cell's attachments by name. One that is no picture has no Content.
func attached(c *nb.Cell) map[string]Picture {
	pictures := map[string]Picture{}
	for name, bundle := range c.Attachments() {
		pictures[name], _ = pictureIn(func(mimeType string) string { return bundle[mimeType] })
	}
	return pictures
}

// detach returns a cell's pictures, and its text without those that Colab pastes into the text itself.
func detach(c *nb.Cell) (text string, pictures map[string]Picture) {
	pictures = attached(c)
	return dataURL.ReplaceAllStringFunc(c.Source, func(address string) string {
		name := fmt.Sprint("pasted-", len(pictures)+1)
		pictures[name], _ = pictureAt(address)
		return attachment + name
	}), pictures
}

// WithoutPictures returns a cell's text with a short name for each picture in it.
func WithoutPictures(text string) string { return dataURL.ReplaceAllString(text, "picture") }

func image(name string) string {
	return `<img src="` + template.HTMLEscapeString(attachment+url.PathEscape(name)) + `">`
}

var imageTag = regexp.MustCompile(`<img src="([^"]*)"`)

func refersTo(markup, name string) bool {
	return slices.ContainsFunc(imageTag.FindAllStringSubmatch(markup, -1), func(match []string) bool { return nameIn(match[1]) == name })
}

func nameIn(address string) string {
	name, _ := url.PathUnescape(strings.TrimPrefix(address, attachment))
	return name
}
