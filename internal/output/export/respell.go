package export

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/crossfoot/crossfoot/internal/print/lexicon"
	"github.com/crossfoot/crossfoot/internal/print/plaintext"
	"github.com/crossfoot/crossfoot/table"
)

// heading is a column's heading as it is compared.
type heading struct {
	column table.Column
	// letters is its key, and words has for each of them the length of its word.
	letters []rune
	words   []int
	signs   string
	scanned bool
	// months lists those that it names.
	months []int
}

func headingsOf(t *table.Table) []heading {
	headings := make([]heading, len(t.Columns))
	for col, name := range headerLine(t) {
		h := heading{column: t.Columns[col], signs: plaintext.Currencies(name)}
		for word := range strings.FieldsFuncSeq(name, func(r rune) bool { return unicode.IsSpace(r) || r == '-' || r == '/' }) {
			letters := []rune(plaintext.Key(word))
			if month := lexicon.Month(string(letters)); month > 0 {
				h.months = append(h.months, month)
			}
			h.letters, h.words = append(h.letters, letters...), append(h.words, slices.Repeat([]int{len(letters)}, len(letters))...)
		}
		headings[col] = h
	}
	for _, c := range t.Cells {
		if c.Row >= t.HeaderRows {
			break
		}
		for col := c.Col; col < min(c.Col+max(c.ColSpan, 1), len(headings)); col++ {
			headings[col].scanned = headings[col].scanned || c.Scanned
		}
	}
	return headings
}

func (h heading) same(other heading) bool {
	return h.signs == other.signs && slices.Equal(h.letters, other.letters)
}

// lookAlikes folds the signs that print and readers confuse. No two digits are folded together.
var lookAlikes = strings.NewReplacer("rn", "m", "vv", "w", "cl", "d", "1", "l", "i", "l", "0", "o", "c", "o", "e", "o", "5", "s", "8", "b", "h", "b", "u", "n")

// misread reports whether two headings differ as a misreading would make them. A short
// word needs look-alike letters, since "Jan" and "Jun" or "Class A" and "Class B" are
// different columns. So does a heading that was not scanned here, which only a program's
// text layer can have misread. Digits and months must agree.
func (h heading) misread(other heading) bool {
	a, b := h.letters, other.letters
	if len(a) < len(b) {
		return other.misread(h)
	}
	otherMonth := len(h.months) == len(other.months) && !slices.Equal(h.months, other.months)
	if otherMonth || h.signs != other.signs || len(a)-len(b) > 1 || len(b) == 0 {
		return false
	}
	from, to := 0, 0
	for from < len(b) && a[from] == b[from] {
		from++
	}
	for to < len(b)-from && a[len(a)-1-to] == b[len(b)-1-to] {
		to++
	}
	x, y := string(a[from:len(a)-to]), string(b[from:len(b)-to])
	word, scanned := h.words[min(from, len(a)-1)], h.scanned || other.scanned
	if utf8.RuneCountInString(y) == 1 && lookAlikes.Replace(x) == lookAlikes.Replace(y) {
		return word >= 5 || word >= 3 && scanned
	}
	return word >= 5 && scanned && utf8.RuneCountInString(x) == 1 && !strings.ContainsFunc(x+y, unicode.IsDigit)
}

// family is the tables whose headings are the same but for misreadings.
type family struct {
	headings []heading
	// votes counts the spellings of each heading, and leading holds the most frequent.
	votes   []map[table.Column]int
	leading []table.Column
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
	for pass, fits := range []func(a, b heading) bool{heading.same, heading.misread} {
		for col, h := range headings {
			for i := 0; i < len(taken) && at[col] < 0; i++ {
				if !taken[i] && fits(h, f.headings[i]) {
					at[col], taken[i] = i, true
				}
			}
			if pass == 1 && at[col] < 0 {
				return nil
			}
		}
	}
	return at
}

// respell gives tables whose headings differ only by misread letters the spelling that
// most of them have.
func respell(excerpts []excerpt) {
	var families []*family
	byLikeness := map[string]*family{}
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
		headings, like := headingsOf(excerpts[i].Table), likes[i]
		f := byLikeness[like]
		for k := 0; f == nil && k < len(families); k++ {
			if families[k].fit(headings) != nil {
				f = families[k]
			}
		}
		if f == nil {
			f = newFamily(headings)
			families = append(families, f)
		}
		byLikeness[like], of[i], places[i] = f, f, f.fit(headings)
		for col, place := range places[i] {
			f.vote(place, headings[col])
		}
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
	// A heading that was not scanned outweighs any that were.
	if votes[h.column]++; !h.scanned {
		votes[h.column] += 1 << 20
	}
	if votes[h.column] > votes[f.leading[place]] {
		f.leading[place], f.headings[place] = h.column, h
	}
}

// precedents respell a stream of tables. What was written cannot be taken back, so a
// family keeps the spelling of its first table. The one last met comes first.
type precedents []precedent

type precedent struct {
	*family
	first []table.Column
}

// mostPrecedents keeps memory flat where every table has headings of its own.
const mostPrecedents = 1000

// respelt gives a table's columns as its family first spelt them.
func (all *precedents) respelt(t *table.Table) []table.Column {
	if t.HeaderRows == 0 {
		return t.Columns
	}
	headings := headingsOf(t)
	var own precedent
	if at := slices.IndexFunc(*all, func(p precedent) bool { return p.fit(headings) != nil }); at < 0 {
		own = precedent{newFamily(slices.Clone(headings)), slices.Clone(t.Columns)}
	} else {
		own = (*all)[at]
		*all = slices.Delete(*all, at, at+1)
	}
	*all = slices.Insert((*all)[:min(len(*all), mostPrecedents-1)], 0, own)
	columns := slices.Clone(t.Columns)
	for col, place := range own.fit(headings) {
		columns[col].Name = own.first[place].Name
		own.vote(place, headings[col])
	}
	return columns
}
