package label

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// Role is a set of things that a label may say.
type Role uint32

// Result names a figure that is often worked out from others, such as a profit.
// Part is an "of which" line, and Records the noun of a printed row count.
// Debit and Credit name movements out and in, and Note a reference to a note.
// Before says that a result is not the last.
// Alone says that the label has no other words, as in "Grand total".
const (
	Total Role = 1 << iota
	Subtotal
	Carried
	Opening
	Closing
	Balance
	Result
	Mean
	Rate
	Share
	Part
	Tax
	Count
	ID
	Year
	Records
	Thousands
	Rounded
	Date
	Note
	Price
	Before
	Debit
	Credit
	Alone
)

// Has reports whether r holds one of the roles in other.
func (r Role) Has(other Role) bool { return r&other != 0 }

// Vocabulary maps wordings to roles.
type Vocabulary struct {
	// phrases is keyed by first word.
	phrases       map[string][]phrase
	starts, tails []phrase
}

type phrase struct {
	words []string
	role  Role
}

var standard = sync.OnceValue(func() *Vocabulary { return build(nil) })

// New gives the built-in vocabulary with more wordings, keyed by role name.
func New(extra map[string][]string) *Vocabulary {
	if len(extra) == 0 {
		return standard()
	}
	return build(extra)
}

// Validate names a role that is unknown or a wording that has no letters.
func Validate(extra map[string][]string) error {
	for _, name := range slices.Sorted(maps.Keys(extra)) {
		if roleNames[name] == 0 {
			return fmt.Errorf("%q is no role of a label; use one of %s", name, strings.Join(slices.Sorted(maps.Keys(roleNames)), ", "))
		}
		for _, wording := range extra[name] {
			if len(Words(wording)) == 0 {
				return fmt.Errorf("the wording %q for %s has no letters", wording, name)
			}
		}
	}
	return nil
}

func build(extra map[string][]string) *Vocabulary {
	v := &Vocabulary{phrases: map[string][]phrase{}}
	for role, list := range builtIn {
		for wording := range strings.SplitSeq(list, ",") {
			wording = strings.TrimSpace(wording)
			switch p := (phrase{Words(wording), role}); {
			case strings.HasPrefix(wording, "-"):
				v.tails = append(v.tails, p)
			case strings.HasSuffix(wording, "-"):
				v.starts = append(v.starts, p)
			default:
				v.add(p)
			}
		}
	}
	for name, wordings := range extra {
		for _, wording := range wordings {
			v.add(phrase{Words(wording), roleNames[name]})
		}
	}
	return v
}

func (v *Vocabulary) add(p phrase) {
	if len(p.words) > 0 {
		v.phrases[p.words[0]] = append(v.phrases[p.words[0]], p)
	}
}

// maxLabel is the number of bytes that are read of a label. The rest is prose.
const maxLabel = 160

// Read gives the roles of a label.
func (v *Vocabulary) Read(text string) Role {
	words := Words(text[:min(len(text), maxLabel)])
	var roles Role
	known, alone := 0, true
	for i, word := range words {
		role, length := v.match(words[i:])
		if i > 0 {
			role &^= Part // "Bonds, including notes" is an item like any other
			if words[i-1] == "as" || words[i-1] == "of" {
				role &^= Total // so is "Phenols (as total carbon)"
			}
		}
		roles |= role
		if role.Has(Total | Subtotal | Carried | Mean | ID | Year | Date) {
			known = max(known, i+length)
		}
		alone = alone && (i < known || fillers[word])
	}
	if alone && roles != 0 {
		roles |= Alone
	}
	// "Report" carries a French sum forward, and means nothing in "Report total".
	if roles.Has(Carried) && (!alone || roles.Has(Total)) && !v.carriesInWords(words) {
		roles &^= Carried
	}
	if strings.Contains(text, "000") {
		roles |= Thousands
	}
	if strings.Contains(text, "%") {
		roles |= Share
	}
	return roles
}

// carriesInWords looks for a wording that is sure even among other words.
func (v *Vocabulary) carriesInWords(words []string) bool {
	for i, word := range words {
		if role, _ := v.match(words[i:]); role.Has(Carried) && len(word) > 1 && !strings.HasPrefix(word, "report") {
			return true
		}
	}
	return false
}

// match gives the roles of the wordings that words start with, and the length of
// the longest.
func (v *Vocabulary) match(words []string) (roles Role, length int) {
	for _, p := range v.phrases[words[0]] {
		if len(p.words) <= len(words) && slices.Equal(p.words, words[:len(p.words)]) {
			roles, length = roles|p.role, max(length, len(p.words))
		}
	}
	if roles != 0 || len(words[0]) < len("endsumme") {
		return roles, length
	}
	for _, p := range v.starts {
		if strings.HasPrefix(words[0], p.words[0]) {
			roles |= p.role
		}
	}
	for _, p := range v.tails {
		if strings.HasSuffix(words[0], p.words[0]) {
			roles |= p.role
		}
	}
	return roles, 1
}

// Mentions looks for a long wording of a role anywhere in text, even with one
// letter wrong: on a scan, words run together and letters are misread.
func (v *Vocabulary) Mentions(text string, role Role) bool {
	const shortest, forgiven = 5, 7
	letters := strings.Join(Words(text), "")
	for word, phrases := range v.phrases {
		if len(word) < shortest || !slices.ContainsFunc(phrases, func(p phrase) bool { return p.role.Has(role) && len(p.words) == 1 }) {
			continue
		}
		for from := 0; from+len(word) <= len(letters); from++ {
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
	}
	return false
}

// Words folds a text to its words in lower case, without accents or digits.
// Letter-spaced type, as in "T O T A L", is closed up.
func Words(text string) []string {
	folded := strings.Map(func(r rune) rune {
		switch {
		case unicode.IsLetter(r):
			return unicode.ToLower(r)
		case unicode.Is(unicode.Mn, r):
			return -1
		}
		return ' '
	}, norm.NFD.String(text))
	words := strings.Fields(folded)
	if len(words) > 3 && !slices.ContainsFunc(words, func(w string) bool { return len(w) > 1 }) {
		return []string{strings.Join(words, "")}
	}
	return words
}
