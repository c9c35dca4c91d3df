package layout

import (
	"cmp"
	"slices"
	"sort"

	"github.com/crossfoot/crossfoot/geometry/internal/odds"
	"github.com/crossfoot/crossfoot/internal/packed"
	"github.com/crossfoot/crossfoot/page"
)

// scene is a page made ready: leaders gone, and rules whole, whether drawn or typed.
type scene struct {
	page  Page
	opts  Options
	words []*packed.Word
	em    float64
	// scanned says that most words were read from a picture.
	scanned bool
	// level and upright are the rules; shades are the top and bottom edges of fills.
	level, upright, shades strokes
	// lined are what may part rows: the level rules, and the edges of fills that are no higher than a row.
	lined strokes
	// blocked are boxes that no table may grow across.
	blocked []page.Box
	// frames and racks bound the lattices and the sets of equal rules, fills the shades that show, and ink all words.
	frames, racks, fills []page.Box
	ink                  page.Box

	// offered holds the regions that were weighed, and prose the log odds of the paragraphs that were set aside.
	offered  map[offerKey]*region
	prose    map[page.Box]float64
	evidence odds.Evidence
	// made holds the lines that were made, since proposers meet the same ones.
	made map[lineKey]*line
	// whole and titles are made on first use: all lines of the page, and its captions.
	whole, titles []*line
	// axes is made on first use too: the scales of its charts.
	axes []page.Box
}

// stroke is a rule: where it lies on one axis, and how far it runs on the other.
type stroke struct {
	at float64
	extent
}

// strokes are in order of position.
type strokes []stroke

func newScene(p Page, opts Options) *scene {
	s := &scene{page: p, opts: opts, offered: map[offerKey]*region{}, made: map[lineKey]*line{}, prose: map[page.Box]float64{}}
	var level, upright, shades, stripes strokes
	s.words, level = printed(p.Words)
	s.em = emOf(s.words)
	s.words = stoodUp(unstacked(s.words, s.em), s.em)
	if s.scanned = 2*count(s.words, func(w *packed.Word) bool { return w.Scanned }) > len(s.words); s.scanned {
		s.words = withoutMarginalia(s.words, p.Width, s.em)
		markScannedPitch(s.words)
	} else {
		markFixedPitch(s.words)
	}
	for _, w := range s.words {
		s.ink = s.ink.Union(w.Box)
	}
	if opts.Strategy == "text" {
		return s
	}
	for _, rule := range p.Rules {
		if b := rule.Box; rule.Horizontal() {
			level = append(level, stroke{b.MidY(), across(b)})
		} else {
			upright = append(upright, stroke{b.MidX(), down(b)})
		}
	}
	snap := cmp.Or(opts.SnapTolerance, 0.15*s.em)
	s.fills = shaded(p.Fills, snap)
	for _, b := range s.fills {
		if shades = append(shades, stroke{b.Top, across(b)}, stroke{b.Bottom, across(b)}); b.Height() < 2*farRow*s.em {
			stripes = append(stripes, shades[len(shades)-2:]...)
		}
	}
	s.level, s.upright, s.shades = joined(level, snap, graze*s.em), joined(upright, snap, graze*s.em), joined(shades, snap, touching*s.em)
	// An upright may break off where a level rule crosses it, but the ends of thick rules make none.
	s.upright = joined(slices.DeleteFunc(s.upright, func(r stroke) bool { return r.length() < padding*s.em }), snap/10, 0.75*s.em)
	if s.scanned {
		s.mendRules()
		s.words = s.levelled(withoutBars(s.words))
	}
	s.lined = append(joined(stripes, snap, touching*s.em), s.level...)
	slices.SortStableFunc(s.lined, func(a, b stroke) int { return cmp.Compare(a.at, b.at) })
	s.frames = s.lattices()
	s.racks = s.findRacks()
	return s
}

// mostFills bounds the fills that are searched for each of many things.
const mostFills = 2000

// shaded lists the fills that show: not white, and not inside another of their shade.
func shaded(fills []page.Fill, snap float64) []page.Box {
	var shown []page.Fill
	for _, f := range fills {
		if f.Grey < 0.985 {
			shown = append(shown, f)
		}
	}
	slices.SortFunc(shown, func(a, b page.Fill) int {
		return cmp.Or(cmp.Compare(b.Box.Area(), a.Box.Area()), cmp.Compare(a.Box.Top, b.Box.Top), cmp.Compare(a.Box.X0, b.Box.X0))
	})
	var boxes []page.Box
	for i, f := range shown {
		// Word paints each line of a shaded cell again. Only the largest fills can hold many others.
		if !slices.ContainsFunc(shown[:min(i, mostFills)], func(o page.Fill) bool {
			return abs(o.Grey-f.Grey) < 0.01 && encloses(o.Box.Grow(snap, snap), f.Box)
		}) {
			boxes = append(boxes, f.Box)
		}
	}
	return boxes
}

// joined makes one rule of those that lie within snap of each other and nearly touch.
func joined(all strokes, snap, gap float64) strokes {
	slices.SortFunc(all, func(a, b stroke) int { return cmp.Compare(a.at, b.at) })
	var out strokes
	for from := 0; from < len(all); {
		to := from + 1
		for to < len(all) && all[to].at-all[to-1].at <= snap && all[to].at-all[from].at <= 2*snap {
			to++
		}
		group, at := all[from:to], (all[from].at+all[to-1].at)/2
		slices.SortFunc(group, func(a, b stroke) int { return cmp.Compare(a.from, b.from) })
		for i, piece := range group {
			if last := len(out) - 1; i > 0 && piece.from <= out[last].to+gap {
				out[last].to = max(out[last].to, piece.to)
			} else {
				out = append(out, stroke{at, piece.extent})
			}
		}
		from = to
	}
	return out
}

// between lists the strokes that lie from one position to another.
func (s strokes) between(from, to float64) strokes {
	i := sort.Search(len(s), func(i int) bool { return s[i].at >= from })
	j := i
	for j < len(s) && s[j].at <= to {
		j++
	}
	return s[i:j]
}

// passes reports whether a stroke between two positions runs past a point.
func (s strokes) passes(from, to, point float64) bool {
	return slices.ContainsFunc(s.between(from, to), func(r stroke) bool { return r.has(point) })
}

// cover is the greatest share of an extent that strokes at one position between two run along.
func (s strokes) cover(from, to float64, e extent) float64 {
	best, sum, at := 0.0, 0.0, from-1
	for _, r := range s.between(from, to) {
		if r.at != at {
			sum, at = 0, r.at
		}
		sum += max(r.overlap(e), 0)
		best = max(best, sum)
	}
	return best / max(e.length(), hair)
}

func emOf(words []*packed.Word) float64 {
	sizes := make([]float64, len(words))
	for i := range words {
		sizes[i] = words[i].Size
	}
	return cmp.Or(median(sizes), 10)
}
