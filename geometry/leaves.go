package geometry

import (
	"cmp"
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/crossfoot/crossfoot/geometry/internal/grids"
	"github.com/crossfoot/crossfoot/geometry/internal/meaning"
	"github.com/crossfoot/crossfoot/geometry/internal/stitch"
	"github.com/crossfoot/crossfoot/geometry/internal/tags"
	"github.com/crossfoot/crossfoot/internal/cores"
	"github.com/crossfoot/crossfoot/internal/packed"
	"github.com/crossfoot/crossfoot/internal/print/lexicon"
	"github.com/crossfoot/crossfoot/page"
)

// leavesOf gives each page a leaf, in page order. found yields them as their parts
// are found, so that the first can be stitched while later ones are searched.
func leavesOf(pages []packed.Page, opts Options) (leaves []*grids.Leaf, found iter.Seq[*grids.Leaf]) {
	words := lexicon.New(opts.Labels)
	pages = slices.Clone(pages)
	slices.SortStableFunc(pages, func(a, b packed.Page) int { return cmp.Compare(a.Number, b.Number) })
	for i := range pages {
		leaves = append(leaves, &grids.Leaf{Page: &pages[i].Page, Options: opts.forLayout(), Lexicon: words})
	}
	goesOn := taggedOnSeveral(pages)
	search := func(i int) {
		leaf := leaves[i]
		defer failAlone(leaf)
		if leaf.Words = inOrder(pages[i].Words); leaf.Error == "" {
			findParts(leaf, opts, func(table int) bool { return goesOn[table] && !opts.NoStitch })
			leaf.Folio, leaf.Folios = folio(leaf)
		}
	}
	return leaves, func(yield func(*grids.Leaf) bool) {
		for i := range cores.InOrder(len(leaves), grids.PagesPerCore, search) {
			if !yield(leaves[i]) {
				return
			}
		}
	}
}

// failAlone, deferred, turns a panic into a failed page, so that the other pages are still delivered.
func failAlone(leaf *grids.Leaf) {
	if cause := recover(); cause != nil {
		failed := *leaf.Page
		failed.Error = fmt.Sprintf("internal error while looking for tables: %v", cause)
		*leaf = grids.Leaf{Page: &failed}
	}
}

// inOrder lists the words from the top, so that nothing depends on the order they came in.
func inOrder(words []packed.Word) []*packed.Word {
	sorted := make([]*packed.Word, 0, len(words))
	for i := range words {
		// White space alone is no print, unlike a word with no text, which is ink that could not be read.
		if w := &words[i]; w.Text == "" || strings.TrimSpace(w.Text) != "" || len(w.Doubts()) > 0 {
			sorted = append(sorted, rightWayOut(w))
		}
	}
	slices.SortFunc(sorted, func(a, b *packed.Word) int {
		if a.Box.Top != b.Box.Top {
			return cmp.Compare(a.Box.Top, b.Box.Top)
		}
		if a.Box.X0 != b.Box.X0 {
			return cmp.Compare(a.Box.X0, b.Box.X0)
		}
		return cmp.Or(cmp.Compare(a.Box.X1, b.Box.X1), cmp.Compare(a.Text, b.Text), cmp.Compare(a.Cell, b.Cell))
	})
	return sorted
}

// rightWayOut is the word, or a copy if its box has its edges swapped.
func rightWayOut(w *packed.Word) *packed.Word {
	b := w.Box
	if b.Width() < 0 || b.Height() < 0 {
		w = new(*w)
		w.Box = page.Box{X0: min(b.X0, b.X1), Top: min(b.Top, b.Bottom), X1: max(b.X0, b.X1), Bottom: max(b.Top, b.Bottom)}
	}
	return w
}

// taggedOnSeveral notes the tagged tables that have cells on more than one page.
func taggedOnSeveral(pages []packed.Page) map[int]bool {
	first, several := map[int]int{}, map[int]bool{}
	for i, p := range pages {
		for _, cell := range p.Tagged {
			if on, seen := first[cell.Table]; !seen {
				first[cell.Table] = i
			} else if on != i {
				several[cell.Table] = true
			}
		}
	}
	return several
}

// findParts goes by the overrides, else by the tags, and by the words for the rest.
func findParts(leaf *grids.Leaf, opts Options, goesOn func(table int) bool) {
	var refused []tags.Refusal
	if opts.trustsTags() {
		var tagged []*grids.Part
		tagged, refused = tags.Read(leaf, goesOn)
		leaf.Add(tagged...)
	}
	var found []*grids.Part
	if opts.Area != (page.Box{}) || len(opts.Columns) > 0 {
		found = overridden(leaf, opts)
	} else {
		found = leaf.Find()
		if fragments := enclosed(leaf.Parts, found); len(fragments) > 0 {
			leaf.Parts = slices.DeleteFunc(leaf.Parts, func(p *grids.Part) bool { return slices.Contains(fragments, p) })
			found = leaf.Find()
		}
		found = template(opts.Template).fit(leaf, found)
	}
	for _, p := range found {
		at := slices.IndexFunc(refused, func(r tags.Refusal) bool { return r.Box.Intersect(p.Box).Area() > r.Box.Area()/2 })
		if at >= 0 {
			p.Remarks = append(p.Remarks, refused[at].Remark)
		}
		meaning.Trim(p)
		for _, rival := range p.Rivals {
			meaning.Trim(rival)
		}
	}
	leaf.Add(found...)
	stitch.JoinPanels(leaf, !opts.NoStitch)
}

// enclosed lists the tagged parts that lie in a larger table found from the words.
func enclosed(tagged, found []*grids.Part) []*grids.Part {
	return slices.DeleteFunc(slices.Clone(tagged), func(t *grids.Part) bool {
		return !slices.ContainsFunc(found, func(p *grids.Part) bool { return p.Box.Intersect(t.Box).Area() > t.Box.Area()/2 })
	})
}
