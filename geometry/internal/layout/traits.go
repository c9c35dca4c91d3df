package layout

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/crossfoot/crossfoot/geometry/internal/odds"
	"github.com/crossfoot/crossfoot/internal/packed"
	"github.com/crossfoot/crossfoot/internal/print/figure"
	"github.com/crossfoot/crossfoot/internal/print/lexicon"
	"github.com/crossfoot/crossfoot/internal/print/wording"
)

// shortText is the most words of a stock phrase, and the most bytes of a unit. Longer texts are not looked up.
const shortText = 10

// traits are what a line says, whatever stands around it.
type traits struct {
	text string
	// caption and picture are true of "Table 3" and "Figure 3".
	caption, picture, footnote, folio, rowCount, sum, scale bool
	// length counts words, and sound those that surely are words or numbers.
	length, sound int
	// These count phrases.
	figures, years, blanks, units, fields int
	size                                  float64
}

func (l *line) traits() *traits {
	if l.said != nil {
		return l.said
	}
	t := &traits{text: l.text(), size: sizeOf(l)}
	first := l.phrases[0]
	if first.kind == text || len(l.phrases) < 3 {
		start := t.text[:min(len(t.text), 3*shortText)]
		t.caption, t.picture, t.footnote = wording.Caption(start), wording.FigureCaption(start), wording.Footnote(start)
	}
	t.sum = first.kind == text && len(first.words) <= shortText && sumLabel(first.text)
	if len(l.phrases) <= 3 && l.wordCount() <= shortText {
		_, _, t.folio = wording.Folio(t.text)
		t.rowCount, t.scale = wording.RowCount(t.text), wording.Scale(t.text) != ""
	}
	for _, p := range l.phrases {
		t.length, t.sound = t.length+p.length(), t.sound+count(p.words, sound)
		switch {
		case p.kind == numeral:
			t.figures++
		case p.kind == year:
			t.years++
		case p.kind == blank:
			t.blanks++
		case p.field():
			t.fields++
		case len(p.text) <= shortText && p.unit():
			t.units++
		}
	}
	l.said = t
	return t
}

// describe notes what a line is like, among type of some size.
func (l *line) describe(e *odds.Evidence, em float64) {
	t, n := l.traits(), len(l.phrases)
	e.Count("phrases", n)
	e.Share("words a phrase", t.length, n)
	e.Share("figures", t.figures, n)
	e.Share("years", t.years, n)
	e.Share("nil marks", t.blanks, n)
	e.Share("units", t.units, n)
	e.Share("label: value", t.fields, n)
	e.Share("sound words", t.sound, l.wordCount())
	e.Add("size", t.size/em)
	e.Is("bold", l.bold())
	e.Is("italic", l.phrases[0].words[0].Italic)
	e.Is("turned", l.phrases[0].turned())
	e.Is("caption", t.caption || t.picture)
	e.Is("note", t.footnote)
	e.Is("folio or count", t.folio || t.rowCount)
	e.Is("sum", t.sum)
	e.Is("scale", t.scale)
	e.Count("start", opening(t.text))
	e.Count("end", ending(l.phrases[n-1]))
}

// The ways that a text starts, from the least like a new start to the most.
const (
	inLowerCase = iota
	inBrackets
	inDigits
	caseless
	inCapitals
	withSign
)

func opening(s string) int {
	switch r := firstRune(s); {
	case unicode.IsLower(r):
		return inLowerCase
	case r == '(' || r == '（' || r == '[':
		return inBrackets
	case unicode.IsDigit(r):
		return inDigits
	case unicode.IsUpper(r):
		return inCapitals
	case unicode.IsLetter(r):
		return caseless
	}
	return withSign
}

// The ways that a phrase ends, from the least finished to the most.
const (
	openBracket = iota
	unfinished
	plainEnd
	fullStop
	colon
)

func ending(p *phrase) int {
	last, _ := utf8.DecodeLastRuneInString(p.text)
	switch {
	case strings.Count(p.text, "(")+strings.Count(p.text, "（") > strings.Count(p.text, ")")+strings.Count(p.text, "）"):
		return openBracket
	case wording.Unfinished(p.words[len(p.words)-1].Text) || last == '，' || last == '、':
		return unfinished
	case last == '.' || last == '。':
		return fullStop
	case last == ':' || last == '：':
		return colon
	}
	return plainEnd
}

func (p *phrase) length() int { return max(len(p.words), wording.Length(p.text)) }

// field reports whether a phrase is a label with a colon, with or without its value.
func (p *phrase) field() bool {
	return strings.HasSuffix(p.text, ":") || strings.Contains(p.text, ": ") || strings.Contains(p.text, "：")
}

// form is a figure's text with its whole number left out and its other digits made alike, so that the figures of a column share it.
func form(s string) string {
	s = strings.TrimLeftFunc(s, func(r rune) bool { return !unicode.IsDigit(r) })
	for {
		s = strings.TrimLeftFunc(s, unicode.IsDigit)
		if len(s) < 4 || !strings.ContainsAny(s[:1], ",. ") || !figure.Grouped("1", s[1:]) {
			break
		}
		s = s[1:]
	}
	return strings.Map(func(r rune) rune {
		if unicode.IsDigit(r) {
			return '0'
		}
		return r
	}, strings.TrimRight(s, ")*"))
}

// sumLabel reports whether a text names a total or a balance.
func sumLabel(s string) bool {
	role := lexicon.Read(s)
	return role.Sums() || role.Opens() || role.Has(lexicon.Carried)
}

func capitals(s string) bool {
	return strings.IndexFunc(s, unicode.IsLower) < 0 && strings.IndexFunc(s, unicode.IsUpper) >= 0
}

// ask puts a question about the evidence that was last noted, and gives the log odds of a yes.
func (s *scene) ask(q odds.Question, about func() (a, b []*packed.Word)) float64 {
	if s.opts.Judge != nil {
		return s.opts.Judge(q, &s.evidence, about)
	}
	return odds.Shipped()[q].Odds(s.evidence.Values)
}

// note starts the evidence for a question.
func (s *scene) note() *odds.Evidence {
	e := s.evidence.Reset(s.opts.Judge != nil)
	e.Is("scanned", s.scanned)
	return e
}

func (l *line) words() []*packed.Word { return wordsOf([]*line{l}) }
