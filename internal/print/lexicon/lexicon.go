package lexicon

import (
	"fmt"
	"iter"
	"maps"
	"slices"
	"strings"
	"unicode"

	"github.com/abadojack/whatlanggo"
)

// Lexicon reads labels. The zero value has the built-in wordings.
type Lexicon struct {
	extra    *node
	language string
}

// New adds a profile's wordings, keyed by role, to the built-in ones.
func New(extra map[string][]string) Lexicon {
	if len(extra) == 0 {
		return Lexicon{}
	}
	root := &node{}
	for name, wordings := range extra {
		role := labelRoles[name]
		if role.Has(Opening | Closing) {
			role |= Balance
		}
		for _, wording := range wordings {
			root.grow(strings.Join(Words(wording), " "), role).role |= role
		}
	}
	return Lexicon{extra: root}
}

// Validate names a role that is unknown or a wording that has no letters.
func Validate(extra map[string][]string) error {
	for _, name := range slices.Sorted(maps.Keys(extra)) {
		if labelRoles[name] == 0 {
			return fmt.Errorf("%q is no role of a label; use one of %s", name, strings.Join(slices.Sorted(maps.Keys(labelRoles)), ", "))
		}
		for _, wording := range extra[name] {
			if len(Words(wording)) == 0 {
				return fmt.Errorf("the wording %q for %s has no letters", wording, name)
			}
		}
	}
	return nil
}

// AnyLanguage is for a label whose place leaves little doubt, as "Data" does before a date.
const AnyLanguage = "*"

// In adds the wordings of one language that mean something else in others, as the
// Swedish "Transport" for a sum carried forward does.
func (l Lexicon) In(language string) Lexicon {
	l.language = language
	return l
}

// Language gives the BCP 47 tag of a text's language, or "" if the text does not show it.
func Language(text string) string {
	const longest = 1500 // bytes; the library's confidence overflows on long texts
	text = strings.ToValidUTF8(text[:min(len(text), longest)], "")
	if isPlainEnglish(text) {
		return "en"
	}
	if info := whatlanggo.Detect(text); info.IsReliable() {
		return info.Lang.Iso6391()
	}
	return ""
}

// isPlainEnglish spares the library, which would take a tenth of the time of a short report.
// It is true of a text with no accents in which the commonest English words are frequent.
func isPlainEnglish(text string) bool {
	const fewest, rarest = 3, 20
	words, common, ofs := strings.Fields(text), 0, 0
	for _, word := range words {
		switch word {
		case "the", "The", "and", "from", "with":
			common++
		case "of": // Dutch has it too.
			ofs++
		}
	}
	accented := strings.ContainsFunc(text, func(r rune) bool { return r > unicode.MaxASCII && unicode.IsLetter(r) })
	return common >= fewest && rarest*(common+ofs) >= len(words) && !accented
}

// maxLabel is the number of bytes that are read of a label. The rest is prose.
const maxLabel = 160

// Read gives the roles of a label, by the built-in wordings.
func Read(text string) Role { return Lexicon{}.Read(text) }

// Read gives the roles of a label.
func (l Lexicon) Read(text string) Role {
	var roles, previous Role
	known, alone, first := 0, true, true
	for c := l.scan(closedUp(text[:min(len(text), maxLabel)])); !c.Done(); c.Skip() {
		if !c.next.lettered() {
			continue
		}
		role, after := c.match(^Role(0))
		if !first {
			role &^= Part // "Bonds, including notes" is an item like any other
		}
		if previous.Has(Of) {
			role &^= Total // so is "Phenols (as total carbon)"
		}
		if first && role.Has(Total) {
			if role |= Leading; after.Take(Joining) {
				role |= TotalOf
			}
		}
		if role.Has(Total | Subtotal | Carried | Mean | ID | Year | Date | Filler) {
			_, after = c.match(Total | Subtotal | Carried | Mean | ID | Year | Date | Filler)
			known = max(known, after.End)
		}
		roles, previous, alone, first = roles|role, role, alone && c.Start() < known, false
	}
	if roles &= (Folio - 1) | Records | Counting | Leading | TotalOf; alone && roles != 0 {
		roles |= Alone
	}
	if strings.Contains(text, "000") {
		roles |= Thousands
	}
	if strings.Contains(text, "%") || strings.Contains(text, "％") {
		roles |= Share
	}
	return roles
}

// Wordings yields the wanted roles of each wording in a text. Of two that start together, the longer counts.
func (l Lexicon) Wordings(text string, wanted Role) iter.Seq[Role] {
	return func(yield func(Role) bool) {
		for c := l.scan(text); !c.Done(); {
			roles, after := c.match(wanted)
			if roles == 0 {
				c.Skip()
				continue
			}
			for rest := roles; rest != 0; rest &= rest - 1 {
				if _, own := c.match(rest & -rest); own.End < after.End {
					roles &^= rest & -rest
				}
			}
			if c = after; !yield(roles) {
				return
			}
		}
	}
}

// Holds reports whether a wording of a role stands anywhere in a text.
func (l Lexicon) Holds(text string, role Role) bool {
	for range l.Wordings(text, role) {
		return true
	}
	return false
}

// Mentions looks for a long word of a role anywhere in text, even with one
// letter wrong: on a scan, words run together and letters are misread.
func (l Lexicon) Mentions(text string, role Role) bool {
	letters := strings.Join(Words(text), "")
	for _, root := range []*node{&builtIn().root, l.extra} {
		if root == nil {
			continue
		}
		for word, n := range root.next {
			if n.role.Has(role) && nearlyContains(letters, word) {
				return true
			}
		}
	}
	return false
}

func nearlyContains(letters, word string) bool {
	const shortest, forgiven = 5, 7
	for from := 0; len(word) >= shortest && from+len(word) <= len(letters); from++ {
		wrong := 0
		for i := range len(word) {
			if letters[from+i] != word[i] {
				wrong++
			}
		}
		if wrong == 0 || wrong == 1 && len(word) >= forgiven {
			return true
		}
	}
	return false
}

// Month gives the number of the month with that name, or 0.
func Month(name string) int { return builtIn().months[fold(name)] }

// Weekday reports whether a word is the name of a day, or three letters or more of it.
func Weekday(word string) bool {
	word = fold(word)
	return slices.ContainsFunc(builtIn().weekdays, func(day string) bool { return day == word || len(word) >= 3 && strings.HasPrefix(day, word) })
}

// StandIn reports whether a text stands for a figure that is nil, or for one that is missing.
func StandIn(text string) (isNil, missing bool) {
	isNil, known := builtIn().standIns[strings.ToLower(strings.ReplaceAll(text, " ", ""))]
	return isNil, known && !isNil
}

// Ditto reports whether a text stands for the one above it.
func Ditto(text string) bool { return builtIn().dittos[strings.ToLower(text)] }

// CurrencyCode gives the ISO 4217 code for a code in use, or for a sign or an
// abbreviation such as "£" or "kr". Case counts: "Ft" is money, and "ft" is not.
func CurrencyCode(printed string) string { return builtIn().currencies[printed] }
