package input

import (
	"bufio"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/novikoff/novikoff/internal/base/text"
)

const headSize = 4096

var errTooLarge = errors.New("the file is over the limit of 2 GiB, packed or unpacked; keep fewer rows")

func decode(r io.Reader, encoding string) (io.Reader, error) {
	if isTooLarge(r) {
		return nil, errTooLarge
	}
	r, head, err := peek(&limited{r, MaxBytes})
	if err == nil && strings.HasPrefix(head, "\x1F\x8B") {
		var packed *gzip.Reader
		if packed, err = gzip.NewReader(r); err != nil {
			return nil, damaged(err)
		}
		r, head, err = peek(&limited{packed, MaxBytes})
	}
	if err != nil {
		return nil, err
	}
	if advice := otherFormat(head); advice != "" {
		return nil, errors.New(advice)
	}
	if r, err = text.Decode(r, encoding); err != nil {
		return nil, fmt.Errorf("Reader.Encoding: %w", err)
	}
	if r, head, err = peek(r); err == nil && isBinary(head) {
		err = errors.New(notText + ", or set Reader.Encoding to its encoding, such as utf-16le")
	}
	return r, err
}

func peek(r io.Reader) (io.Reader, string, error) {
	buffered := bufio.NewReaderSize(r, headSize)
	head, err := buffered.Peek(headSize)
	if err == io.EOF {
		err = nil
	}
	return buffered, string(head), err
}

// otherFormat recognises the files that are most often taken for a table.
func otherFormat(head string) string {
	starts := func(prefixes ...string) bool {
		return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(head, prefix) })
	}
	switch {
	case starts("PK\x03\x04"):
		return "this is an Excel workbook or a zip archive; read a workbook with xlsx.ReadFile, or unpack the archive"
	case starts("\xD0\xCF\x11\xE0"):
		return "this is an old .xls workbook, or one with a password; save it as .xlsx or CSV, without a password"
	case starts("BZh9", "\xFD7zXZ", "\x28\xB5\x2F\xFD", "7z\xBC\xAF", "Rar!") || len(head) > 262 && head[257:262] == "ustar":
		return "this is an archive, and only gzip is unpacked; unpack it first"
	case starts("%PDF-", "PAR1\x15", "\x93NUMPY", "MATLAB 5", "\x89PNG", "\x89HDF", "{\\rtf"):
		return notText
	case starts("version https://git-lfs"):
		return "this is a Git LFS pointer, not the data; fetch the file with git lfs pull"
	}
	head = strings.ToLower(strings.Join(strings.Fields(strings.TrimPrefix(head, "\uFEFF")), ""))
	switch {
	case starts("<!doctype", "<html", "<?xml", "<table"):
		return "this is a web page or XML, not a table; download the raw file, or save it as CSV"
	case starts(`{"`, "[{", "[["):
		return "this is JSON, not a table; save it as CSV"
	}
	return ""
}

const notText = "this is not a text table; save it as CSV"

// limited is io.LimitedReader with an error, where that would end the file in silence.
type limited struct {
	r    io.Reader
	left int64
}

func (l *limited) Read(p []byte) (int, error) {
	n, err := l.r.Read(p)
	if l.left -= int64(n); l.left < 0 {
		return 0, errTooLarge
	}
	if _, isPacked := l.r.(*gzip.Reader); isPacked && err != nil && err != io.EOF && !errors.Is(err, errTooLarge) {
		err = damaged(err)
	}
	return n, err
}

func damaged(err error) error {
	return fmt.Errorf("the gzip file is damaged or cut short (%w); fetch or pack it again", err)
}
