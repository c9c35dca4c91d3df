package reconcile

import (
	"slices"

	"github.com/crossfoot/crossfoot/page"
	"github.com/crossfoot/crossfoot/reconcile/internal/relation"
	"github.com/crossfoot/crossfoot/table"
)

// A scan prints the same few shapes again and again, and a misreading repeats with its shape. So
// what checks and people say of one digit is evidence on all that look like it and were read alike.

// What each kind of evidence counts for. A shape is reopened, or vouched for, from decisive on.
const (
	decisive = 2.0
	// A reading that was sure and wrong shows a fault of the face; a doubtful one may be a blot.
	sureButWrong, doubtfulAndWrong = 2.0, 0.7
	wouldMend                      = 0.7
	byPerson, byCheck              = 1.0, 0.7
)

// glyph is a shape, and the digit that it was read as.
type glyph struct {
	shape int
	read  rune
}

// testimony is what a document says of a glyph.
type testimony struct {
	// wrong is the evidence that it is each other digit, and right that it is as read.
	wrong [10]float64
	right float64
	// vouched is the part of right that comes from digits which were in doubt themselves.
	vouched float64
	// offered marks the digits that a reader thought possible for one of its kind.
	offered [10]bool
}

type typeface map[glyph]*testimony

// firstRead gives the characters that the cell's Shapes belong to, or nil.
func (s *slot) firstRead() []rune {
	if s.Cell == nil || len(s.Shapes) == 0 {
		return nil
	}
	text := s.Text
	if s.Review != nil && s.Review.Was != "" {
		text = s.Review.Was
	}
	if s.RepairedFrom != "" {
		text = s.RepairedFrom
	}
	if chars := []rune(text); len(chars) == len(s.Shapes) {
		return chars
	}
	return nil
}

// glyphs yields those of a cell, with their places in its text.
func (s *slot) glyphs(yield func(int, glyph) bool) {
	for k, char := range s.firstRead() {
		if s.Shapes[k] > 0 && isDigit(char) && !yield(k, glyph{s.Shapes[k], char}) {
			return
		}
	}
}

func isDigit(r rune) bool { return r >= '0' && r <= '9' }

// with gives the text as first read, with another digit in one place.
func (s *slot) with(place, digit int) string {
	chars := s.firstRead()
	chars[place] = rune('0' + digit)
	return string(chars)
}

// otherDigit gives the digit that a text has in a place, if it is the first reading but for that digit.
func (s *slot) otherDigit(text string, place int) (digit int, ok bool) {
	chars := []rune(text)
	if len(chars) != len(s.Shapes) || !isDigit(chars[place]) || chars[place] == s.firstRead()[place] {
		return 0, false
	}
	digit = int(chars[place] - '0')
	return digit, s.with(place, digit) == text
}

// learnTypeface reopens the digits of each shape that proved misread, lets arithmetic choose among
// them, and notes the doubts that their like has answered.
func learnTypeface(audits []*audit) {
	face := typeface{}
	scanned := slices.DeleteFunc(slices.Clone(audits), func(a *audit) bool { return !a.scanned })
	for _, a := range scanned {
		for at := range a.slots {
			face.hearCell(a, at)
		}
	}
	for _, a := range scanned {
		for i := range a.relations {
			if r := &a.relations[i]; r.Fit == relation.Miss && r.Additive() && !a.isAccepted(r) {
				face.hearFailure(a, r)
			}
		}
	}
	for _, a := range scanned {
		reopened := false
		for at := range a.slots {
			if s := &a.slots[at]; s.firstRead() != nil && s.Review == nil && s.RepairedFrom == "" {
				face.reopen(s)
				s.vouched, reopened = s.reopened == 0 && face.vouchesFor(s), reopened || s.reopened > 0
			}
		}
		if reopened {
			a.repair()
		}
	}
}

func (face typeface) hearCell(a *audit, at int) {
	s := &a.slots[at]
	if s.firstRead() == nil || s.Review != nil && s.Review.Verdict == table.Illegible {
		return
	}
	passed := 0
	for _, i := range a.uses.of(at) {
		passed += count(a.relations[i].Fit == relation.Exact && a.relations[i].Additive())
	}
	for place, g := range s.glyphs {
		if face[g] == nil {
			face[g] = &testimony{}
		}
		t, disputed := face[g], false
		for _, text := range s.Suggestions {
			if digit, ok := s.otherDigit(text, place); ok {
				t.offered[digit], disputed = true, s.ReadConfidence < plainlyPrinted
			}
		}
		digit, changed := s.otherDigit(s.Text, place)
		switch {
		case changed && s.Review != nil && isPlain(s.Cell):
			t.wrong[digit] += sureButWrong
		case changed:
			t.wrong[digit] += doubtfulAndWrong
		case s.Text != string(s.firstRead()):
		case s.Review != nil:
			t.right, t.vouched = t.right+1, t.vouched+byPerson*float64(count(disputed))
		case passed > 0:
			t.right, t.vouched = t.right+1, t.vouched+byCheck*float64(count(disputed))
		}
	}
}

// hearFailure credits each other reading of a glyph that would mend a sum, if taken for one of
// its digits or for all of them.
func (face typeface) hearFailure(a *audit, r *relation.Relation) {
	type swap struct {
		glyph
		digit int
	}
	all, mending := map[swap]int64{}, map[swap]bool{}
	for at := range r.Members {
		s := &a.slots[at]
		if s.Review != nil || s.RepairedFrom != "" {
			continue
		}
		for place, g := range s.glyphs {
			for digit, offered := range face[g].offered {
				if !offered {
					continue
				}
				f := parse(s.Cell, s.with(place, digit))
				effect := a.effect(r, at, a.entry(s, f, a.value(f, s.Col)))
				all[swap{g, digit}] += effect
				mending[swap{g, digit}] = mending[swap{g, digit}] || effect == r.Printed-r.Computed
			}
		}
	}
	for swap, effect := range all {
		if mending[swap] || effect == r.Printed-r.Computed {
			face[swap.glyph].wrong[swap.digit] += wouldMend
		}
	}
}

// effect is how much nearer a sum's computed side would come to its printed one with e at a position.
func (a *audit) effect(r *relation.Relation, at int, e relation.Entry) int64 {
	change := e.Value - a.grid.Entries[at].Value
	if at == r.Target || r.Subtracts(at) {
		return -change
	}
	return change
}

func (face typeface) reopen(s *slot) {
	// Below this share of misread digits, the known ones are mishaps and no fault of the shape.
	const systematic = 0.15
	for place, g := range s.glyphs {
		t := face[g]
		wrong := slices.Max(t.wrong[:])
		if share := wrong / (wrong + t.right + decisive); wrong >= decisive && share >= systematic {
			s.reopened = max(s.reopened, share)
			suggestFirst(s.Cell, s.with(place, slices.Index(t.wrong[:], wrong)))
		}
	}
}

// vouchesFor reports whether a cell's only doubt is about digits whose like proved right and never wrong.
func (face typeface) vouchesFor(s *slot) bool {
	if len(s.Suggestions) == 0 || s.ReadConfidence < 0.5 || slices.ContainsFunc(s.doubts(), func(d page.Doubt) bool { return d != page.ReadersDisagree }) {
		return false
	}
	return !slices.ContainsFunc(s.Suggestions[:min(len(s.Suggestions), 2)], func(text string) bool {
		for place, g := range s.glyphs {
			if digit, ok := s.otherDigit(text, place); ok {
				return face[g].vouched < decisive || face[g].wrong[digit] > 0
			}
		}
		return true
	})
}

// cancelling lists the positions of a sum whose other reading would be hidden by that of another
// doubtful figure. Two digits of one shape are wrong together, so that is no rare chance.
func (a *audit) cancelling(r *relation.Relation) (hidden map[int]bool) {
	const doubtful = 0.05
	if !r.Additive() || r.Fit != relation.Exact {
		return nil
	}
	effects := map[int64][]int{}
	for at := range r.Members {
		if s := &a.slots[at]; s.odds > doubtful {
			if others := a.rivals(at); len(others) > 0 {
				effect := a.effect(r, at, others[0].entry)
				effects[effect] = append(effects[effect], at)
			}
		}
	}
	hidden = map[int]bool{}
	for effect, positions := range effects {
		for _, at := range positions {
			hidden[at] = effect != 0 && len(effects[-effect]) > 0
		}
	}
	return hidden
}
