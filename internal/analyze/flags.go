package analyze

import (
	"regexp"
	"strconv"
	"strings"
)

const goString = `"(?:[^"\\]|\\.)*"`

var (
	settingWithValue = regexp.MustCompile(`Reader\{(\w+): (?:\[\]string\{((?:` + goString + `(?:, )?)+)\}|(` + goString + `))\}`)
	quotedValue      = regexp.MustCompile(goString)
	plainWord        = regexp.MustCompile(`^[\pL\pN_.,+=/-]+$`)
)

// withFlags rewrites the settings that the library's messages name as the command's flags.
func withFlags(message string) string {
	message = settingWithValue.ReplaceAllStringFunc(message, func(setting string) string {
		parts := settingWithValue.FindStringSubmatch(setting)
		values := quotedValue.FindAllString(parts[2]+parts[3], -1)
		for i, quoted := range values {
			values[i], _ = strconv.Unquote(quoted) // the library quoted it
		}
		return "--" + strings.ToLower(parts[1]) + " " + forShell(strings.Join(values, ","))
	})
	return strings.NewReplacer(
		"set Reader.Header", "add --header", "set Reader.NoHeader", "add --no-header", "set Reader.Categories", "add --categories",
		"Reader.Labels", "--labels", "Reader.Label", "--label", "Reader.Features", "--features", "Reader.Without", "--without",
		"Reader.Categories", "--categories", "Reader.Cut", "--cut", "Reader.Sheet", "--sheet", "Reader.Like", "--test",
		"Reader.Words", "--words", "Reader.Spelling", "--spelling", "Reader.Encoding", "--encoding", "Reader.Separator", "--separator", "Reader.Decimal", "--decimal",
		"Reader.Header", "--header", "Reader.NoHeader", "--no-header", "Trainer{Space: ThroughOrigin}", "--space origin",
	).Replace(message)
}

// withTestFlags is withFlags for a message about the test file, which has its own labels and sheet.
func withTestFlags(message string) string {
	return strings.NewReplacer("--labels", "--test-labels", "--sheet", "--test-sheet").Replace(withFlags(message))
}

// forShell quotes a column's name so that it stays one word, and only text, when it is pasted into a command.
func forShell(word string) string {
	switch {
	case plainWord.MatchString(word):
		return word
	case !strings.ContainsAny(word, "\"$`\\!"):
		return `"` + word + `"` // which Windows takes too
	}
	return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
}
