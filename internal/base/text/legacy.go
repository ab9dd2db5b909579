//go:build !novikoff_engine

package text

import (
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/japanese"
	"golang.org/x/text/encoding/korean"
	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/traditionalchinese"
)

func legacyPages() []codePage {
	return []codePage{
		{"windows-1252", "latin1 iso88591", charmap.Windows1252},
		{"windows-1251", "", charmap.Windows1251},
		{"windows-1250", "", charmap.Windows1250},
		{"windows-1253", "", charmap.Windows1253},
		{"windows-1254", "", charmap.Windows1254},
		{"windows-1255", "", charmap.Windows1255},
		{"windows-1256", "", charmap.Windows1256},
		{"windows-1257", "", charmap.Windows1257},
		{"koi8-r", "", charmap.KOI8R},
		{"cp866", "", charmap.CodePage866},
		{"macintosh", "macroman", charmap.Macintosh},
		{"cp949", "euckr uhc", korean.EUCKR},
		{"shift-jis", "932 sjis", japanese.ShiftJIS},
		{"gbk", "936 gb2312", simplifiedchinese.GBK},
		{"big5", "950", traditionalchinese.Big5},
	}
}
