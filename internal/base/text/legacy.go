//go:build !novikoff_engine

package text

import (
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/japanese"
	"golang.org/x/text/encoding/korean"
	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/traditionalchinese"
)

func legacyPages() []CodePage {
	return []CodePage{
		{"windows-1252", "latin1 iso88591", charmap.Windows1252, true},
		{"windows-1251", "", charmap.Windows1251, true},
		{"windows-1250", "", charmap.Windows1250, true},
		{"windows-1253", "", charmap.Windows1253, false},
		{"windows-1254", "", charmap.Windows1254, false},
		{"windows-1255", "", charmap.Windows1255, false},
		{"windows-1256", "", charmap.Windows1256, false},
		{"windows-1257", "", charmap.Windows1257, false},
		{"koi8-r", "", charmap.KOI8R, false},
		{"cp866", "", charmap.CodePage866, false},
		{"macintosh", "macroman", charmap.Macintosh, false},
		{"cp949", "euckr uhc", korean.EUCKR, true},
		{"shift-jis", "932 sjis", japanese.ShiftJIS, true},
		{"gbk", "936 gb2312", simplifiedchinese.GBK, true},
		{"big5", "950", traditionalchinese.Big5, false},
	}
}
