package review

import (
	"crypto/sha256"
	"fmt"
	"slices"

	"github.com/crossfoot/crossfoot/internal/pipeline"
	"github.com/crossfoot/crossfoot/page"
	"github.com/crossfoot/crossfoot/table"
)

// reading is one way to read a file. Several jobs may each have their own, and
// they share one log.
type reading struct {
	// name is the same for all options that cut a page into the same cells.
	name  string
	area  page.Box
	pages map[int]bool
}

func readingOf(doc *table.Document, opts pipeline.Options) reading {
	g := opts.Geometry
	if opts.OCR == pipeline.OCRAuto {
		opts.OCR = ""
	}
	if g.Strategy == "auto" {
		g.Strategy = ""
	}
	sum := sha256.Sum256(fmt.Appendf(nil, "%q %q %q %v %v %v", opts.OCR, opts.Lang, g.Strategy, g.Area, g.Columns, g.NoStitch))
	r := reading{name: fmt.Sprintf("%x", sum[:6]), area: g.Area, pages: map[int]bool{}}
	for _, p := range doc.Pages {
		r.pages[p.Page] = true
	}
	return r
}

// leavesOut reports whether a place lies where the reading was not asked to look.
func (r reading) leavesOut(at Place) bool {
	return !r.pages[at.Page] || r.area.Area() > 0 && at.BBox.Area() > 0 && inside(at.BBox, r.area) == 0
}

// concerns reports whether an entry that fits nowhere is news to this reading. One
// from another reading is so only if it changed something where this has a table.
func (r reading) concerns(e Entry, doc *table.Document) bool {
	if r.area.Area() > 0 && !r.area.Contains(e.BBox.MidX(), e.BBox.MidY()) {
		return false
	}
	if e.Reading == "" || e.Reading == r.name {
		return true
	}
	if e.Action.closes() || e.Action == SetText && e.New == e.Old {
		return false
	}
	return slices.ContainsFunc(doc.Tables, func(t table.Table) bool { return touches(&t, e.Place) })
}
