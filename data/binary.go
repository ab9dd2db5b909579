package data

import (
	"bytes"
	"encoding/binary"
	"errors"
	"hash/crc32"
	"math"

	"github.com/novikoff/novikoff/data/internal/roles"
	"github.com/novikoff/novikoff/internal/base/sparse"
)

// MarshalBinary lets encoding/gob, and so a cache, keep the set exactly. The bytes are for this version of the library only.
func (s *Set) MarshalBinary() ([]byte, error) { return marshal("set 1", s.code), nil }

// UnmarshalBinary reads what [Set.MarshalBinary] wrote.
func (s *Set) UnmarshalBinary(content []byte) error {
	var read Set
	if err := unmarshal(content, "set 1", read.code); err != nil {
		return err
	}
	*s = *newSet(read.grid, read.y, read.positive, read.negative)
	return nil
}

// MarshalBinary is [Set.MarshalBinary] for a table, with its notes and how it was read.
func (t *Table) MarshalBinary() ([]byte, error) { return marshal("table 2", t.code), nil }

// UnmarshalBinary reads what [Table.MarshalBinary] wrote.
func (t *Table) UnmarshalBinary(content []byte) error { return unmarshal(content, "table 2", t.code) }

func (s *Set) code(c *coder) {
	s.grid.code(c)
	list(c, &s.y, c.float)
	c.text(&s.positive)
	c.text(&s.negative)
}

func (t *Table) code(c *coder) {
	t.grid.code(c)
	list(c, &t.class, c.int32)
	list(c, &t.classes, c.text)
	list(c, &t.notes, c.text)
	list(c, &t.measured, c.float)
	c.text(&t.label)
	optional(c, &t.recipe, func(r *roles.Recipe) {
		for _, texts := range []*[]string{&r.Columns, &r.OneHot, &r.Classes} {
			list(c, texts, c.text)
		}
		for _, text := range []*string{&r.Label, &r.Cut, &r.Spelling} {
			c.text(text)
		}
		c.flags(&r.Named, &r.Sparse)
		list(c, &r.Sources, func(s *roles.Source) {
			c.text(&s.Column)
			list(c, &s.Values, c.text)
			c.flags(&s.Words)
		})
	})
}

func (g *grid) code(c *coder) {
	list(c, &g.x, c.float)
	list(c, &g.features, c.text)
	c.flags(&g.words)
	optional(c, &g.sparse, func(r *sparse.Rows) {
		list(c, &r.Start, c.int)
		list(c, &r.Column, c.int32)
		list(c, &r.Value, c.float)
		c.int(&r.Dim)
	})
}

func marshal(format string, code func(*coder)) []byte {
	c := &coder{content: []byte(format)}
	code(c)
	return binary.BigEndian.AppendUint32(c.content, crc32.ChecksumIEEE(c.content))
}

func unmarshal(content []byte, format string, code func(*coder)) error {
	end := len(content) - crc32.Size
	if end < len(format) || !bytes.HasPrefix(content, []byte(format)) || crc32.ChecksumIEEE(content[:end]) != binary.BigEndian.Uint32(content[end:]) {
		return errors.New("data: these bytes are damaged, or are not from this version's MarshalBinary; read the data again")
	}
	code(&coder{content: content[len(format):end], reading: true})
	return nil
}

// A coder writes values or reads them, so that one list of a type's fields serves both ways.
type coder struct {
	content []byte
	reading bool
}

// word writes v and returns it, or returns the next one that was written.
func (c *coder) word(v uint64) uint64 {
	if !c.reading {
		c.content = binary.AppendUvarint(c.content, v)
		return v
	}
	v, size := binary.Uvarint(c.content)
	c.content = c.content[size:]
	return v
}

// assign leaves a value that is being written alone, since sets share their slices.
func assign[T any](c *coder, to *T, v T) {
	if c.reading {
		*to = v
	}
}

func (c *coder) int(v *int)       { assign(c, v, int(c.word(uint64(*v)))) }
func (c *coder) int32(v *int32)   { assign(c, v, int32(c.word(uint64(*v)))) }
func (c *coder) float(v *float64) { assign(c, v, math.Float64frombits(c.word(math.Float64bits(*v)))) }

func (c *coder) flags(flags ...*bool) {
	for _, flag := range flags {
		var bit uint64
		if *flag {
			bit = 1
		}
		assign(c, flag, c.word(bit) == 1)
	}
}

func (c *coder) text(v *string) {
	if size := c.word(uint64(len(*v))); c.reading {
		*v, c.content = string(c.content[:size]), c.content[size:]
	} else {
		c.content = append(c.content, *v...)
	}
}

func list[T any](c *coder, items *[]T, code func(*T)) {
	if size := c.word(uint64(len(*items))); c.reading {
		*items = append([]T(nil), make([]T, size)...)
	}
	for i := range *items {
		code(&(*items)[i])
	}
}

func optional[T any](c *coder, v **T, code func(*T)) {
	present := *v != nil
	if c.flags(&present); !present {
		assign(c, v, nil)
		return
	}
	assign(c, v, new(T))
	code(*v)
}
