package xlsx

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/xuri/excelize/v2"

	"github.com/novikoff/novikoff/data/internal/cell"
	"github.com/novikoff/novikoff/data/internal/frame"
)

// interpret turns stored values into what they mean. A workbook stores dates and truth values as
// numbers, a merged cell only once, and a formula perhaps without its result.
func (s *sheet) interpret(f *frame.Frame, book *excelize.File) error {
	v := values{book: book, sheet: s.name, isDate: map[int]bool{}}
	for i, cells := range s.rows {
		for j, stored := range cells {
			place, err := excelize.CoordinatesToCellName(j+1, i+1)
			if err == nil {
				cells[j], err = v.meaning(place, stored)
			}
			if err != nil {
				return err
			}
		}
	}
	if len(s.hidden) > 0 {
		f.Notef("kept %s, though hidden or filtered out in the sheet", f.Places(s.hidden...))
	}
	return s.fillMerged(book)
}

type values struct {
	book   *excelize.File
	sheet  string
	isDate map[int]bool // by style
}

func (v values) meaning(place, stored string) (string, error) {
	if stored == "" {
		return v.result(place)
	}
	if !cell.IsNumber(stored) {
		return stored, nil
	}
	kind, err := v.book.GetCellType(v.sheet, place)
	switch {
	case err != nil:
		return "", unreadable(err)
	case kind == excelize.CellTypeSharedString || kind == excelize.CellTypeInlineString:
		return stored, nil
	case kind == excelize.CellTypeBool || v.showsDate(place):
		return v.shownAsText(place)
	}
	return beyondDoubt(stored), nil
}

// beyondDoubt writes a stored 1.234 as 1.2340, which cannot be taken for thousands.
func beyondDoubt(number string) string {
	if cell.Parse(number).Mark == cell.MaybePoint {
		return number + "0"
	}
	return number
}

// result computes a formula that was saved without its result, as libraries save them.
func (v values) result(place string) (string, error) {
	formula, err := v.book.GetCellFormula(v.sheet, place)
	if err != nil || formula == "" {
		return "", err
	}
	result, err := v.book.CalcCellValue(v.sheet, place, excelize.Options{RawCellValue: true})
	if err == nil {
		return beyondDoubt(result), nil
	}
	if shown := cmp.Or(result, err.Error()); shown == "#N/A" || shown == "#DIV/0!" {
		return shown, nil
	}
	return "", fmt.Errorf("cell %s of the sheet %q has a formula without a result (%w); open the workbook in a spreadsheet and save it",
		place, v.sheet, err)
}

func (v values) shownAsText(place string) (string, error) {
	shown, err := v.book.GetCellValue(v.sheet, place)
	if err != nil {
		return "", unreadable(err)
	}
	if cell.IsNumber(shown) { // a format such as yyyymmdd or dd.mm
		return "date " + shown, nil
	}
	return shown, nil
}

func (v values) showsDate(place string) bool {
	id, err := v.book.GetCellStyle(v.sheet, place)
	if err != nil {
		return false
	}
	isDate, known := v.isDate[id]
	if !known {
		style, err := v.book.GetStyle(id)
		isDate = err == nil && isDateStyle(style)
		v.isDate[id] = isDate
	}
	return isDate
}

func isDateStyle(style *excelize.Style) bool {
	if style.CustomNumFmt != nil {
		return isDateFormat(*style.CustomNumFmt)
	}
	// The built-in dates and times, then those of East Asian and Thai versions.
	dates := [][2]int{{14, 22}, {45, 47}, {27, 36}, {50, 58}, {71, 81}}
	return slices.ContainsFunc(dates, func(ids [2]int) bool { return ids[0] <= style.NumFmt && style.NumFmt <= ids[1] })
}

// isDateFormat reports whether a format's first code is for a date or a time. Literal text,
// such as that of 0.0 "cm", has no codes.
func isDateFormat(format string) bool {
	var closer byte
	for i := 0; i < len(format); i++ {
		switch c := format[i]; {
		case closer != 0:
			if c == closer {
				closer = 0
			}
		case c == '"':
			closer = '"'
		case c == '[':
			closer = ']'
		case c == '\\' || c == '_' || c == '*':
			i++
		case strings.IndexByte("0#?G", c) >= 0: // G is for General
			return false
		case strings.IndexByte("ymdhsYMDHS", c) >= 0:
			return true
		}
	}
	return false
}

// fillMerged repeats a cell that is merged down a column, as a class often is beside its rows.
// One merged across columns is a title, and stays one cell.
func (s *sheet) fillMerged(book *excelize.File) error {
	merged, err := book.GetMergeCells(s.name, true)
	if err != nil {
		return unreadable(err)
	}
	for _, m := range merged {
		left, top, startErr := excelize.CellNameToCoordinates(m.GetStartAxis())
		right, bottom, endErr := excelize.CellNameToCoordinates(m.GetEndAxis())
		if startErr != nil || endErr != nil || left != right || top > len(s.rows) || left > len(s.rows[top-1]) {
			continue
		}
		for i := top; i < min(bottom, len(s.rows)); i++ {
			if len(s.rows[i]) > 0 {
				s.rows[i] = append(s.rows[i], make([]string, max(0, left-len(s.rows[i])))...)
				s.rows[i][left-1] = s.rows[top-1][left-1]
			}
		}
	}
	return nil
}
