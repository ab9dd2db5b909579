package sheet

import (
	"reflect"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"
)

func TestReadAsSpreadsheetsSave(t *testing.T) {
	book := excelize.NewFile()
	_ = book.SetSheetRow("Sheet1", "A1", &[]any{"id", "name"})
	_ = book.SetSheetRow("Sheet1", "A2", &[]any{7, "Zoë"})
	workbook, err := book.WriteToBuffer()
	if err != nil {
		t.Fatal(err)
	}
	for name, content := range map[string]string{
		"plain":           "id,name\n7,Zoë",
		"BOM and CRLF":    "\uFEFFid,name\r\n7,Zoë\r\n",
		"old Mac":         "id,name\r7,Zoë\r",
		"UTF-16":          "\xff\xfei\x00d\x00\t\x00n\x00a\x00m\x00e\x00\n\x007\x00\t\x00Z\x00o\x00\xeb\x00",
		"separator hint":  "sep=;\nid;name\n7;Zoë\n",
		"title and gaps":  "Class list,,\n\nID, Name,\n,,\n 7 , \"Zoe\u0308\",\n",
		"pasted together": "id,name\n7,Zoë\nid,name\n",
		"workbook":        workbook.String(),
	} {
		s, err := Reader{}.parse([]byte(content), []string{"id", "name"})
		if err != nil || len(s.Rows) != 1 || s.Column("name") != 1 || !reflect.DeepEqual(s.Rows[0].Cells, []string{"7", "Zoë"}) {
			t.Errorf("%s: read %+v, error %v", name, s, err)
		}
	}
}

func TestAnEncodingIsNamedAndNeverGuessed(t *testing.T) {
	for encoding, content := range map[string]string{"windows-1252": "id\nZo\xeb\n", "utf-16le": "i\x00d\x00\n\x00Z\x00o\x00\xeb\x00"} {
		if s, err := (Reader{}).parse([]byte(content), []string{"id"}); err == nil || !strings.Contains(err.Error(), "--encoding") {
			t.Errorf("%s, not named: read %+v, error %v", encoding, s, err)
		}
		for _, content := range []string{content, "\uFEFFid\nZoë\n"} {
			if s, err := (Reader{Encoding: encoding}).parse([]byte(content), []string{"id"}); err != nil || s.Rows[0].Cell(0) != "Zoë" {
				t.Errorf("%q as %s: read %+v, error %v", content, encoding, s, err)
			}
		}
	}
}

func TestFormulasStayText(t *testing.T) {
	rows := [][]string{{"id"}, {"=1+1", "+1", "-1", "@a", "a;=1", "a-b", "1.5"}}
	content := CSV(rows)
	if want := "id\n'=1+1,'+1,'-1,'@a,a;'=1,a-b,1.5\n"; string(content) != want {
		t.Errorf("wrote %q, want %q", content, want)
	}
	s, err := Reader{}.parse(content, []string{"id"})
	if err != nil || !reflect.DeepEqual(s.Rows[0].Cells, rows[1]) {
		t.Errorf("read back %+v, error %v", s, err)
	}
}
