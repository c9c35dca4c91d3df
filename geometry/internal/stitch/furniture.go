package stitch

import (
	"math"
	"slices"
	"strings"

	"github.com/crossfoot/crossfoot/geometry/internal/grids"
	"github.com/crossfoot/crossfoot/geometry/internal/meaning"
	"github.com/crossfoot/crossfoot/internal/print/lexicon"
	"github.com/crossfoot/crossfoot/internal/print/wording"
	"github.com/crossfoot/crossfoot/page"
)

// proseWords is how many words make running text of what is printed by a break.
const proseWords = 10

// weighBelow looks at what follows the tail on its page.
func (s *seam) weighBelow() int {
	leaf, lines := s.tail.Leaf, s.tail.Below()
	s.under = s.rowsBeside(s.tail, lines, false)
	lines = lines[len(s.under):]
	weight, words := 0, 0
	_, notes := meaning.Notes(s.tail, lines)
	for i, line := range lines {
		_, continued := wording.Continued(wording.WithoutFolio(line.Text))
		switch {
		case continued || wording.Length(line.Text) < proseWords && s.role(line.Text).Has(lexicon.Carried):
			return saysSo
		case wording.Ending(line.Text) || wording.RowCount(line.Text):
			weight = closed
		case i >= notes && !leaf.InMargin(line.Box) && !running(line, s.head.Leaf):
			words += wording.Length(wording.WithoutFolio(line.Text))
		}
	}
	unread := slices.ContainsFunc(leaf.Prose, func(b page.Box) bool { return over(s.tail.Box, b) && b.Top < 0.8*leaf.Height })
	switch {
	case words >= proseWords || unread:
		weight += halfEmpty
	case words > 1:
		weight += hint
	}
	// A page is left half empty only where the next is filled no further.
	if s.tail.Box.Bottom < leaf.Height/2 {
		weight += halfEmpty
		if s.repeated == 0 {
			weight -= hint
		}
	}
	return weight
}

// running reports whether a line stands at the same height on another page.
func running(line grids.Line, other *grids.Leaf) bool {
	letters := wording.Letters(line.Text)
	return slices.ContainsFunc(other.Lines(), func(o grids.Line) bool {
		return math.Abs(o.Box.MidY()-line.Box.MidY()) < 2*line.Size && wording.Same(wording.Letters(o.Text), letters, line.Scanned())
	})
}

// weighAbove looks at what comes before the head on its page. What was also
// printed on the table's earlier pages says nothing; what is new names a new table.
func (s *seam) weighAbove() int {
	lines := slices.DeleteFunc(s.head.Above(), func(l grids.Line) bool { return grids.Inside(l.Words[0], s.head.Box) })
	if s.repeated == 0 {
		s.over = s.rowsBeside(s.head, lines, true)
		lines = lines[:len(lines)-len(s.over)]
	}
	seen, worst, words, says := s.seenBefore(), 0, 0, 0
	for _, line := range lines {
		for _, phrase := range line.Phrases() {
			text, continued := wording.Continued(wording.WithoutFolio(phrase.Text))
			if continued || s.role(text).Has(lexicon.Carried) {
				says = saysSo
			}
			switch known := seen.knows(text, phrase.Scanned()); {
			case known == same || wording.Letters(text) == "":
			case known == renumbered && phrase.Scanned() && !wording.Caption(text):
				worst = min(worst, 2*hint)
			case known == renumbered, known == revalued:
				worst = min(worst, newSubject)
			case continued:
			case wording.Caption(text), meaning.Prominent(phrase, s.em) && (!s.head.Leaf.InMargin(phrase.Box) || s.titles(phrase, line)):
				worst = min(worst, newSubject)
			case words+wording.Length(text) > 5 && (strings.HasSuffix(text, ":") || strings.HasSuffix(text, "：")):
				// A new introduction outweighs the "continued" of a chapter's heading.
				worst = min(worst, 2*newSubject)
			default:
				words += wording.Length(text)
			}
		}
	}
	unread := slices.ContainsFunc(s.head.Leaf.Prose, func(b page.Box) bool { return over(b, s.head.Box) })
	switch {
	case words >= 2*proseWords || unread:
		worst = min(worst, closed)
	case words > 0:
		worst = min(worst, hint)
	}
	return says + worst
}

// titles reports whether a phrase in the top margin is the head's title rather than a
// running head: it is close above the head, larger than its type, or bold and on its own.
func (s *seam) titles(phrase, line grids.Line) bool {
	alone := phrase.Bold && phrase.Size >= 0.98*s.em && len(phrase.Words) == len(line.Words) && !phrase.Scanned()
	return alone || phrase.Size > 1.15*s.em || s.head.Box.Top-phrase.Box.Bottom < 2*s.em
}

// known says how a phrase compares with those printed before.
type known int

const (
	unknown    known = iota
	same             // it says nothing new
	renumbered       // the same words with other numbers: another account, year or table
	revalued         // the same label with another value
)

// phrases are the texts printed around a table's earlier parts.
type phrases []string

func (s *seam) seenBefore() phrases {
	var seen phrases
	for _, p := range slices.Compact([]*grids.Part{s.first(), s.tail}) {
		lines := p.Above()
		for _, line := range p.Leaf.Lines() {
			if p.Leaf.InMargin(line.Box) {
				lines = append(lines, line)
			}
		}
		for _, line := range lines {
			seen = append(seen, line.Text)
			for _, phrase := range line.Phrases() {
				text, _ := wording.Continued(wording.WithoutFolio(phrase.Text))
				seen = append(seen, text)
			}
		}
	}
	return seen
}

func (seen phrases) knows(text string, scanned bool) known {
	text = wording.WithoutTime(text)
	letters, found := wording.Letters(text), unknown
	label, _, labelled := wording.Field(text)
	words := map[string]bool{}
	for _, other := range seen {
		other = wording.WithoutTime(other)
		otherLabel, _, _ := wording.Field(other)
		switch {
		case wording.Same(text, other, scanned):
			return same
		case letters == wording.Letters(other) && wording.Key(text) != letters:
			found = renumbered
		case labelled && label == otherLabel && found == unknown:
			found = revalued
		}
		for word := range strings.FieldsSeq(other) {
			words[wording.Key(word)] = true
		}
	}
	// A running head is often pieced together from the first page's heading.
	if found == unknown && !slices.ContainsFunc(strings.Fields(text), func(w string) bool { return wording.Says(w) && !words[wording.Key(w)] }) {
		return same
	}
	return found
}
