package plaintext

import (
	"regexp"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/crossfoot/crossfoot/internal/print/figure"
	"github.com/crossfoot/crossfoot/internal/print/lexicon"
	"github.com/crossfoot/crossfoot/table"
)

const (
	softHyphen = "\u00ad"
	hyphens    = "-\u2010"
)

// Joiner joins the lines of one document's cells.
type Joiner struct {
	// words holds, in lower case, each word that the document prints unbroken.
	words func() map[string]bool
}

// NewJoiner takes the tables whose words tell a real hyphen from a break.
func NewJoiner(tables []table.Table) *Joiner {
	return &Joiner{words: sync.OnceValue(func() map[string]bool {
		words := map[string]bool{}
		for i := range tables {
			addWords(words, tables[i].Title)
			for k := range tables[i].Cells {
				addWords(words, tables[i].Cells[k].Text)
			}
		}
		return words
	})}
}

func addWords(words map[string]bool, text string) {
	broken := false
	for _, word := range strings.FieldsFunc(strings.ToLower(text), outsideWord) {
		tail := broken
		if broken = strings.TrimRight(word, hyphens+softHyphen) != word; !broken && !tail {
			words[strings.ReplaceAll(word, "\u2010", "-")] = true
		}
	}
}

func outsideWord(r rune) bool {
	return !unicode.IsLetter(r) && !strings.ContainsRune(hyphens+softHyphen, r)
}

// Join makes one line of wrapped text. It mends a hyphenated break, and keeps a
// real hyphen, the items of a list, and figures that stand one over another.
func (j *Joiner) Join(text string) string {
	if !strings.Contains(text, "\n") {
		return strings.ReplaceAll(text, softHyphen, "")
	}
	var joined strings.Builder
	last, listed := "", isListed(text)
	for line := range strings.SplitSeq(text, "\n") {
		if line = strings.TrimSpace(line); line == "" {
			continue
		}
		if last != "" {
			joined.WriteString(j.leadInto(last, line, listed))
		}
		last = line
	}
	joined.WriteString(last)
	return strings.ReplaceAll(joined.String(), softHyphen, "")
}

// leadInto gives line with the ending that joins it to next.
func (j *Joiner) leadInto(line, next string, listed bool) string {
	end, size := utf8.DecodeLastRuneInString(line)
	stem := line[:len(line)-size]
	before, _ := utf8.DecodeLastRuneInString(stem)
	start, _ := utf8.DecodeRuneInString(next)
	attached := unicode.IsLetter(before) || unicode.IsDigit(before)
	switch {
	case string(end) == softHyphen:
		return stem
	case listed && listMark.MatchString(next):
		return line + "\n"
	case attached && strings.ContainsRune(hyphens, end):
		return stem + j.hyphen(stem, string(end), next)
	case attached && (end == '/' || end == '–'), unspaced(end) && unspaced(start):
		return line
	case figure.Like(line) && figure.Like(next) && !strings.ContainsFunc(line+next, unicode.IsLetter):
		return line + "\n"
	}
	return line + " "
}

// hyphen gives what becomes of a hyphen between the end of stem and next.
func (j *Joiner) hyphen(stem, hyphen, next string) string {
	head := stem[len(strings.TrimRightFunc(stem, func(r rune) bool { return !outsideWord(r) })):]
	tail := next[:len(next)-len(strings.TrimLeftFunc(next, func(r rune) bool { return !outsideWord(r) }))]
	left, right := strings.ToLower(head), strings.ToLower(tail)
	words := j.words()
	switch {
	case left == "" || right == "", words[left+"-"+right]:
		return hyphen
	case words[left+right]:
		return ""
	case tail == right && lexicon.Is(tail, lexicon.Conjunction) && strings.HasPrefix(next, tail+" "):
		return hyphen + " "
	case strings.ContainsAny(left+right, hyphens), !couldBeOneWord(head, tail):
		return hyphen
	case lexicon.Is(left, lexicon.HyphenHead), lexicon.Is(right, lexicon.HyphenTail):
		return hyphen
	case len(left) > 3 && len(right) > 3 && words[left] && words[right]:
		return hyphen
	}
	return ""
}

// couldBeOneWord goes by case and length: no typesetter leaves one letter alone,
// and short runs of capitals are codes.
func couldBeOneWord(head, tail string) bool {
	shortest := min(utf8.RuneCountInString(head), utf8.RuneCountInString(tail))
	if head == strings.ToUpper(head) {
		return tail == strings.ToUpper(tail) && shortest > 2 && len(head)+len(tail) > 7
	}
	return tail == strings.ToLower(tail) && shortest > 1
}

var listMark = regexp.MustCompile(`^(?:[•◦▪▫■□●○‣⁃►➢✓\x{F0A7}\x{F0B7}]|[-–—*·]\s|\(?(?:\d{1,2}|[a-z]|[ivx]{2,4})[.)]\s)`)

// isListed wants two marked lines, or a bullet or colon, since a wrapped line may
// begin with a dash or an ordinal by chance.
func isListed(text string) bool {
	marked := 0
	for line := range strings.SplitSeq(text, "\n") {
		if mark := listMark.FindString(strings.TrimSpace(line)); mark != "" {
			if marked++; marked > 1 || !strings.HasSuffix(mark, " ") || strings.Contains(text, ":\n"+line) {
				return true
			}
		}
	}
	return false
}

// unspaced reports whether r is of a script that puts no spaces between words.
func unspaced(r rune) bool {
	return unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Thai)
}
