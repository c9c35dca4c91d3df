package structtree

import (
	"cmp"
	"maps"
	"slices"

	"github.com/crossfoot/crossfoot/internal/source/pdf"
	"github.com/crossfoot/crossfoot/page"
)

// Tag lists the page's tagged cells in content.Page.Tagged and names each word's cell.
// ActualText stands in for what cannot be read: glyphs that no font maps, and pictures in cells.
// The error is the refusal of a tree that is nested too deep.
func (t *Tree) Tag(content *pdf.Content) error {
	if len(content.Parts)+len(content.Figures) == 0 {
		return nil
	}
	x := t.index()
	if x.refusal != nil {
		return x.refusal
	}
	x.tag(content)
	return nil
}

func (x *index) tag(content *pdf.Content) {
	if x.damaged[content.ID] || x.lostBranch {
		content.Page.Doubts = []page.Doubt{page.DamagedPage}
	}
	if len(x.owners) == 0 {
		return
	}
	words := x.ownedWords(content)
	words = append(respell(words), x.pictured(content, words)...)
	p := &content.Page
	starts := listCells(content, words)
	inPlace := len(words) == len(p.Words)
	for i, w := range words {
		inPlace = inPlace && w.Word == &p.Words[i]
		if w.cell != nil {
			w.Cell = starts[w.cell.row] + w.cell.index + 1
			p.Tagged[w.Cell-1].Box = p.Tagged[w.Cell-1].Box.Union(w.Box)
			p.Source = page.SourceTags
		}
	}
	content.Parts = nil
	if !inPlace {
		p.Words = make([]page.Word, len(words))
		for i, w := range words {
			p.Words[i] = *w.Word
		}
	}
}

type ownedWord struct {
	*page.Word
	owner
}

// ownedWords cuts a word in two where the texts of two cells touch.
func (x *index) ownedWords(content *pdf.Content) []ownedWord {
	words := make([]ownedWord, 0, len(content.Page.Words))
	parts := content.Parts
	for i, word := range content.Page.Words {
		words = append(words, ownedWord{Word: &content.Page.Words[i]})
		first, text, box := len(words), "", page.Box{}
		for ; len(parts) > 0 && parts[0].Word == i; parts = parts[1:] {
			last, o := &words[len(words)-1], x.ownerOf(parts[0].Mark)
			switch {
			case last.cell != nil && o.cell != nil && o.cell != last.cell:
				last.Text, last.Box, last.Spaced = text, box.Round(), false
				words, text, box = append(words, ownedWord{new(word), o}), "", page.Box{}
			case text == "" || last.cell == nil && o.cell != nil:
				last.owner = o
			}
			if o.actual != words[len(words)-1].actual {
				// The stated text is not that of the whole word.
				words[len(words)-1].actual = nil
			}
			text, box = text+parts[0].Text, box.Union(parts[0].Box)
		}
		if len(words) > first {
			words[len(words)-1].Text, words[len(words)-1].Box = text, box.Round()
		}
	}
	return words
}

// listCells fills in p.Tagged with each table's rows from the first to the last that has
// words on the page, and says where each row starts there.
func listCells(content *pdf.Content, words []ownedWord) map[*row]int {
	p, filled := &content.Page, map[*row]bool{}
	extents, cells := map[*table][2]int{}, 0
	for _, w := range words {
		if w.cell == nil || filled[w.cell.row] {
			continue
		}
		r := w.cell.row
		filled[r], cells = true, cells+len(r.cells)
		extent, met := extents[r.table]
		if !met {
			extent[0] = r.index
		}
		extents[r.table] = [2]int{min(extent[0], r.index), max(extent[1], r.index)}
	}
	starts := make(map[*row]int, len(filled))
	p.Tagged = slices.Grow(p.Tagged, cells)
	for _, t := range slices.SortedFunc(maps.Keys(extents), func(a, b *table) int { return cmp.Compare(a.number, b.number) }) {
		for _, r := range t.rows[extents[t][0] : extents[t][1]+1] {
			// A repeated header is far from the rows under it, and those between are on other pages.
			if !filled[r] && r.stream != 0 && r.stream != content.ID {
				continue
			}
			starts[r] = len(p.Tagged)
			for _, c := range r.cells {
				p.Tagged = append(p.Tagged, c.TaggedCell)
			}
		}
	}
	return starts
}
