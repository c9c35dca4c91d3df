package xlsx

import (
	"encoding/xml"
	"io"
	"regexp"
	"strings"
	"unicode/utf16"

	"github.com/crossfoot/crossfoot/internal/output/spill"
)

// mostShared bounds the texts that are looked for again. Later ones are stored each time.
const mostShared = 1 << 16

// texts is the workbook's list of strings. Cells could hold their own, but openpyxl, and
// so pandas, undoes escapes only in this list.
type texts struct {
	list   spill.Buffer
	count  int
	shared map[string]int
	// entry is reused, since near the limit of memory garbage costs more than all else.
	entry []byte
}

func (x *Workbook) textID(text string) int {
	t := &x.texts
	if id, ok := t.shared[text]; ok {
		return id
	}
	if t.shared == nil {
		t.shared = map[string]int{}
	}
	if t.count < mostShared {
		t.shared[text] = t.count
	}
	t.entry = append(append(append(t.entry[:0], `<si><t xml:space="preserve">`...), literal(text)...), `</t></si>`...)
	_, err := t.list.Write(t.entry)
	x.keep(err)
	t.count++
	return t.count - 1
}

func (x *Workbook) writeTexts() {
	defer x.texts.list.Close()
	x.part("xl/sharedStrings.xml", "sharedStrings")
	x.print(`<sst xmlns="` + mainSpace + `">`)
	_, err := io.Copy(x.out, x.texts.list.Reader())
	x.keep(err)
	x.print(`</sst>`)
}

var escapeEnd = regexp.MustCompile(`^x[0-9A-Fa-f]{4}_`)

// literal keeps a text such as _x000D_ from being taken for the escape of a character.
// Two of them may share an underscore.
func literal(text string) string {
	if !strings.ContainsFunc(text, func(r rune) bool { return r < ' ' || r > '~' || strings.ContainsRune(`_<>&"'`, r) }) {
		return text
	}
	var safe strings.Builder
	for {
		before, after, found := strings.Cut(text, "_")
		if safe.WriteString(before); !found {
			return escaped(safe.String())
		}
		if safe.WriteByte('_'); escapeEnd.MatchString(after) {
			safe.WriteString("x005F_")
		}
		text = after
	}
}

func escaped(text string) string {
	var safe strings.Builder
	_ = xml.EscapeText(&safe, []byte(text)) // A builder cannot fail.
	return safe.String()
}

// Fit parts a text into what takes at most that many UTF-16 units, and the rest.
func Fit(text string, units int) (head, rest string) {
	if len(text) <= units {
		return text, ""
	}
	for i, r := range text {
		if units -= utf16.RuneLen(r); units < 0 {
			return text[:i], text[i:]
		}
	}
	return text, ""
}
