package reconcile

import (
	"slices"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/crossfoot/crossfoot/internal/packed"
	"github.com/crossfoot/crossfoot/internal/print/figure"
	"github.com/crossfoot/crossfoot/internal/print/wording"
	"github.com/crossfoot/crossfoot/table"
)

// speller holds a scanned document's labels against each other, and against the names that a profile lists.
type speller struct {
	// sure counts the labels that were read without doubt, or that a person settled.
	sure map[string]int
	// alike gives the likeliest spelling among those that a reader could confuse.
	alike map[string]string
}

// byName outweighs any number of repeats, and a person's word those of a page.
const byName, bySettling = 1 << 30, 30

func isLabel(c *packed.Cell) bool {
	const fewest = 3
	letters := 0
	for _, r := range c.Text {
		letters += count(unicode.IsLetter(r))
	}
	return c.Scanned && letters >= fewest
}

func newSpeller(doc packed.Document, names []string) speller {
	s := speller{map[string]int{}, map[string]string{}}
	hear := func(label string, weight int) {
		s.sure[label] += weight
		if outline := wording.Outline(label); s.sure[label] > s.sure[s.alike[outline]] {
			s.alike[outline] = label
		}
	}
	for _, name := range names {
		hear(norm.NFC.String(name), byName)
	}
	for c := range doc.All {
		switch {
		case !isLabel(c):
		case c.Review != nil:
			hear(c.Text, bySettling)
		case isPlain(c):
			hear(c.Text, 1)
		}
	}
	return s
}

// better gives the spelling that a label has elsewhere, if there is one that a reader could confuse
// with its own. Against one that was plainly read, that takes a listed name or many repeats.
func (s speller) better(c *packed.Cell) string {
	const many, shortest = 4, 5
	if !isLabel(c) || c.Review != nil || s.sure[c.Text] > 1 {
		return ""
	}
	better := s.alike[wording.Outline(c.Text)]
	if s.sure[c.Text] > 0 && s.sure[better] < many {
		return ""
	}
	if at := slices.IndexFunc(c.Suggestions, func(text string) bool { return s.sure[text] > 1 }); at >= 0 && s.sure[c.Text] == 0 {
		better = c.Suggestions[at]
	}
	// A label's number is what tells it from its neighbours.
	if len(better) < shortest || wording.Key(better) == wording.Key(c.Text) || figure.Digits(better) != figure.Digits(c.Text) {
		return ""
	}
	return better
}

// mendLabels gives each doubtful label its better spelling. It must come before labels are given a meaning.
func (s speller) mendLabels(doc packed.Document) {
	for c := range doc.All {
		if better := s.better(c); better != "" && s.sure[c.Text] == 0 {
			suggestFirst(c, c.Text)
			c.Suggestions = slices.DeleteFunc(c.Suggestions, func(text string) bool { return text == better })
			c.Text, c.ReadAs = better, c.Text
		}
	}
}

// judgeLabels answers the doubts about a label that is listed or was plainly read elsewhere. A plainly
// read one with a better spelling is only flagged: Merton may stand among Mortons.
func (a *audit) judgeLabels(spelling speller) {
	for at := range a.slots {
		s := &a.slots[at]
		if s.Cell == nil || !isLabel(s.Cell) {
			continue
		}
		if better := spelling.better(s.Cell); better != "" {
			suggestFirst(s.Cell, better)
			s.raise(table.SpeltOtherwise)
		} else if spelling.sure[s.Text] > 0 && !isPlain(s.Cell) {
			s.vouched = true
		}
	}
}

func isPlain(c *packed.Cell) bool { return len(c.Doubts) == 0 && c.ReadConfidence >= 0.9 }

// suggestFirst copies the list, since the page that it came from may be in use.
func suggestFirst(c *packed.Cell, text string) {
	c.Note().Suggestions = append([]string{text}, slices.DeleteFunc(slices.Clone(c.Suggestions), func(other string) bool { return other == text })...)
}
