package review

import (
	"cmp"
	"fmt"
	"slices"
	"unicode/utf8"

	"github.com/crossfoot/crossfoot/table"
)

// Likeness is what puts cells on one sheet.
type Likeness string

// The same text, a doubtful digit of the same shape, the same doubt, a part in a failed
// check, or just a doubt.
const (
	SameText  Likeness = "text"
	SameShape Likeness = "shape"
	SameFlag  Likeness = "flag"
	Suspected Likeness = "suspected"
	Mixed     Likeness = "mixed"
)

// Sheets hold what fits on a small screen at once. Long texts take more room.
const (
	mostOnSheet     = 24
	mostLongOnSheet = 12
	mostBesideCheck = 18
	longText        = 14
)

// IsLong reports whether a text needs a wide place on a sheet.
func IsLong(text string) bool { return utf8.RuneCountInString(text) > longText }

// trait is what the cells of one sheet share. Its zero value is shared with none.
type trait struct {
	text       string
	shape      int
	long, some bool
}

// sheets puts like doubts together, since an odd one stands out among its like.
// The closer a likeness, the fewer cells make it worth a sheet of its own.
func sheets(doubted []Ref) []Task {
	var tasks []Task
	for _, way := range []struct {
		alike  Likeness
		fewest int
		of     func(*table.Cell) trait
	}{
		{SameText, 6, func(c *table.Cell) trait { return trait{text: c.Text, some: true} }},
		{SameShape, 8, doubtfulShape},
		{SameFlag, 12, func(c *table.Cell) trait { return trait{text: fmt.Sprint(c.Flags), some: len(c.Flags) > 0} }},
		{Mixed, 2, func(*table.Cell) trait { return trait{some: true} }},
	} {
		groups := map[trait][]Ref{}
		var traits []trait
		for _, r := range doubted {
			t := way.of(r.Cell)
			if t.long = IsLong(r.Text); len(groups[t]) == 0 {
				traits = append(traits, t)
			}
			groups[t] = append(groups[t], r)
		}
		taken := map[*table.Cell]bool{}
		for _, t := range traits {
			most := mostOnSheet
			if t.long {
				most = mostLongOnSheet
			}
			for cells := range slices.Chunk(groups[t], most) {
				if t.some && len(cells) >= way.fewest {
					tasks = append(tasks, sheetOf(cells, way.alike))
					for _, r := range cells {
						taken[r.Cell] = true
					}
				}
			}
		}
		doubted = slices.DeleteFunc(doubted, func(r Ref) bool { return taken[r.Cell] })
	}
	for _, r := range doubted {
		tasks = append(tasks, CellTaskOf(r))
	}
	// Reading order keeps the pages that are being drawn few.
	slices.SortStableFunc(tasks, func(a, b Task) int { return cmp.Compare(a.Page, b.Page) })
	return tasks
}

// fillUp gives the room left on mixed sheets to the least sure of their pages' unflagged
// figures. They cost no key, and show whether the rest can be trusted.
func fillUp(tasks []Task, spare []Ref) []Task {
	onPage := map[int][]Ref{}
	for _, r := range spare {
		if !IsLong(r.Text) {
			onPage[r.Page] = append(onPage[r.Page], r)
		}
	}
	for i := range tasks {
		if t := &tasks[i]; t.Alike == Mixed && !IsLong(t.Cells[0].Text) {
			near := onPage[t.Page]
			slices.SortStableFunc(near, func(a, b Ref) int { return cmp.Compare(a.ReadConfidence, b.ReadConfidence) })
			room := min(mostOnSheet-len(t.Cells), len(near))
			t.Cells, onPage[t.Page] = slices.Concat(t.Cells, near[:room]), near[room:]
		}
	}
	return tasks
}

func sheetOf(cells []Ref, alike Likeness) Task {
	if !slices.ContainsFunc(cells, func(r Ref) bool { return r.Text != cells[0].Text }) {
		alike = SameText
	}
	return Task{Kind: SheetTask, Table: cells[0].Table, Place: cells[0].Place(), Cells: cells, Alike: alike}
}

// doubtfulShape is the shape of the one character in which the next reading differs.
func doubtfulShape(c *table.Cell) trait {
	text := []rune(c.Text)
	if at := DoubtfulCharacter(c); at >= 0 && c.Shapes != nil && len(*c.Shapes) == len(text) && (*c.Shapes)[at] != 0 {
		return trait{text: string(text[at]), shape: (*c.Shapes)[at], some: true}
	}
	return trait{}
}

// DoubtfulCharacter is the index of the one character in which a cell's likeliest
// other reading differs, or -1.
func DoubtfulCharacter(c *table.Cell) int {
	if len(c.Suggestions) == 0 {
		return -1
	}
	text, other, at := []rune(c.Text), []rune(c.Suggestions[0]), -1
	if len(text) != len(other) {
		return -1
	}
	for i := range text {
		if text[i] != other[i] && at >= 0 {
			return -1
		} else if text[i] != other[i] {
			at = i
		}
	}
	return at
}
