package export

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/crossfoot/crossfoot/internal/print/plaintext"
	"github.com/crossfoot/crossfoot/internal/print/wording"
	"github.com/crossfoot/crossfoot/table"
)

// heading is a column's heading as it is compared.
type heading struct {
	column table.Column
	// words holds the keys of its words, and key all of them with its currency signs.
	words  []string
	key    string
	levels []wording.Level
	// scanned and flagged say that one of its cells is so.
	scanned, flagged bool
}

func headingsOf(t *table.Table) []heading {
	headings := make([]heading, len(t.Columns))
	for col, name := range headerLine(t) {
		h := heading{column: t.Columns[col], key: plaintext.Key(name) + plaintext.Currencies(name)}
		for word := range strings.FieldsFuncSeq(name, func(r rune) bool { return unicode.IsSpace(r) || r == '-' || r == '/' }) {
			h.words = append(h.words, plaintext.Key(word))
		}
		h.words = slices.DeleteFunc(append(h.words, plaintext.Currencies(name)), func(word string) bool { return word == "" })
		headings[col] = h
	}
	for _, c := range t.Cells {
		if c.Row >= t.HeaderRows {
			break
		}
		for col := c.Col; col < min(c.Col+max(c.ColSpan, 1), len(headings)) && c.Text != ""; col++ {
			h := &headings[col]
			h.scanned, h.flagged = h.scanned || c.Scanned, h.flagged || len(c.Flags) > 0
			h.levels = append(h.levels, wording.Level{Text: c.Text, Doubted: len(c.Flags) > 0})
		}
	}
	return headings
}

func (h heading) same(other heading) bool { return h.key == other.key }

// misread reports whether two headings differ in one word alone, as a misreading would make them.
func (h heading) misread(other heading) bool {
	differing := 0
	for i := 0; i < len(h.words) && len(h.words) == len(other.words); i++ {
		if a, b := h.words[i], other.words[i]; a != b {
			if differing++; !wording.Misread(a, b, h.scanned || other.scanned) {
				return false
			}
		}
	}
	return differing == 1
}

// alike reports whether two scanned tables have the same columns in the same order, by all their headings
// together. Only that of the labels may be past recognition.
func alike(a, b []heading) bool {
	const fewest = 4
	if len(a) < fewest || !a[len(a)-1].scanned || !b[len(b)-1].scanned {
		return false
	}
	wordsOf := func(headings []heading) wording.Headings {
		columns := make([][]wording.Level, len(headings))
		for col, h := range headings {
			columns[col] = h.levels
		}
		return wording.NewHeadings(columns)
	}
	x, y, agreeing := wordsOf(a), wordsOf(b), 0
	for col := range a {
		verdicts := []wording.Verdict{x.Against(y, col), y.Against(x, col)}
		lowest := func(h heading) string { return plaintext.Key(h.column.Name[strings.LastIndex(h.column.Name, ": ")+1:]) }
		switch {
		case slices.Max(verdicts) > wording.Agrees, plaintext.Currencies(a[col].key) != plaintext.Currencies(b[col].key):
			return false
		case slices.Max(verdicts) == wording.Agrees:
			agreeing++
		case col > 0 && wording.Likeness(lowest(a[col]), lowest(b[col])) < 0.5 && (!a[col].flagged || !b[col].flagged):
			return false
		}
	}
	return 3*agreeing >= 2*len(a)
}

// family is the tables whose headings are the same but for misreadings.
type family struct {
	headings []heading
	// votes counts the spellings of each heading, and leading holds the most frequent.
	votes   []map[table.Column]int
	leading []table.Column
	// written holds the spellings that a stream has used, which cannot be taken back.
	written []table.Column
}

func newFamily(headings []heading) *family {
	return &family{headings: headings, votes: make([]map[table.Column]int, len(headings)), leading: make([]table.Column, len(headings))}
}

// fit gives the family's column for each heading, or nil. Equal headings are paired
// first, so that a misread one cannot take the place of another.
func (f *family) fit(headings []heading) []int {
	if len(headings) != len(f.headings) {
		return nil
	}
	at, taken := slices.Repeat([]int{-1}, len(headings)), make([]bool, len(headings))
	for _, fits := range []func(a, b heading) bool{heading.same, heading.misread} {
		for col, h := range headings {
			for i := 0; i < len(taken) && at[col] < 0; i++ {
				if !taken[i] && fits(h, f.headings[i]) {
					at[col], taken[i] = i, true
				}
			}
		}
	}
	if !slices.Contains(at, -1) {
		return at
	}
	if !alike(headings, f.headings) {
		return nil
	}
	for col := range at {
		at[col] = col
	}
	return at
}

// respell gives tables whose headings differ only by misread letters the spelling that
// most of them have.
func respell(excerpts []excerpt) {
	var families families
	of, places := make([]*family, len(excerpts)), make([][]int, len(excerpts))
	likes, counts := make([]string, len(excerpts)), map[string]int{}
	var order []int
	for i, s := range excerpts {
		if s.HeaderRows > 0 {
			likes[i], order = likeness(s.Table), append(order, i)
			counts[likes[i]]++
		}
	}
	// The commonest go first: two misreadings may differ from each other by two letters.
	slices.SortStableFunc(order, func(i, j int) int { return counts[likes[j]] - counts[likes[i]] })
	for _, i := range order {
		of[i], places[i] = families.join(headingsOf(excerpts[i].Table))
	}
	for i, s := range excerpts {
		t := *s.Table
		t.Columns = slices.Clone(t.Columns)
		for col, place := range places[i] {
			if own, most := t.Columns[col], of[i].leading[place]; plaintext.Key(own.Name+own.Unit) != plaintext.Key(most.Name+most.Unit) {
				t.Columns[col], excerpts[i].respelt = most, append(excerpts[i].respelt, fmt.Sprintf("%s: the heading %q is taken for %q", s.file, own.Name, most.Name))
			}
		}
		excerpts[i].Table = &t
	}
}

func (f *family) vote(place int, h heading) {
	if f.votes[place] == nil {
		f.votes[place], f.leading[place] = map[table.Column]int{}, h.column
	}
	votes := f.votes[place]
	// A heading that was not scanned outweighs any that were, and one without a flag a few with one.
	switch votes[h.column]++; {
	case !h.scanned:
		votes[h.column] += 1 << 20
	case !h.flagged:
		votes[h.column] += 3
	}
	if votes[h.column] > votes[f.leading[place]] {
		f.leading[place], f.headings[place] = h.column, h
	}
}

// families holds the one that was last met first.
type families []*family

// mostFamilies keeps memory flat where every table has headings of its own.
const mostFamilies = 1000

// join finds or founds a table's family, and gives the place in it of each heading. A family with
// the very same headings comes before one that they could be a misreading of.
func (all *families) join(headings []heading) (*family, []int) {
	at := slices.IndexFunc(*all, func(f *family) bool { return slices.EqualFunc(headings, f.headings, heading.same) })
	if at < 0 {
		at = slices.IndexFunc(*all, func(f *family) bool { return f.fit(headings) != nil })
	}
	f := newFamily(slices.Clone(headings))
	if at >= 0 {
		f = (*all)[at]
		*all = slices.Delete(*all, at, at+1)
	}
	*all = slices.Insert((*all)[:min(len(*all), mostFamilies-1)], 0, f)
	places := f.fit(headings)
	for col, place := range places {
		f.vote(place, headings[col])
	}
	return f, places
}
