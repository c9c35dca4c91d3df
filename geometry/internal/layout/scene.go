package layout

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/crossfoot/crossfoot/page"
)

// scene is a page made ready: leaders gone, and rules whole, whether drawn or typed.
type scene struct {
	page  *page.Page
	opts  Options
	words []page.Word
	em    float64
	// level and upright are the rules; shades are the top and bottom edges of fills.
	level, upright, shades strokes
	// blocked are boxes that no table may grow across.
	blocked []page.Box
	// taken are the boxes of tables that were found before.
	taken []page.Box
	// shelved are boxes that rules show to be part of a table, so that they hold no prose.
	shelved []page.Box
}

// stroke is a rule: where it lies on one axis, and how far it runs on the other.
type stroke struct {
	at float64
	extent
}

// strokes are in order of position.
type strokes []stroke

func newScene(p *page.Page, opts Options) *scene {
	s := &scene{page: p, opts: opts}
	var level, upright, shades strokes
	s.words, level = printed(p.Words)
	s.em = emOf(s.words)
	markFixedPitch(s.words)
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
	for _, b := range shaded(p.Fills, snap) {
		shades = append(shades, stroke{b.Top, across(b)}, stroke{b.Bottom, across(b)})
	}
	s.level, s.upright, s.shades = joined(level, snap, 0.25*s.em), joined(upright, snap, 0.3*s.em), joined(shades, snap, 0.25*s.em)
	// An upright may break off where a level rule crosses it, but the ends of thick rules make none.
	s.upright = joined(slices.DeleteFunc(s.upright, func(r stroke) bool { return r.length() < 0.6*s.em }), snap/10, 0.75*s.em)
	return s
}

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
		if !slices.ContainsFunc(shown[:min(i, 2000)], func(o page.Fill) bool {
			return abs(o.Grey-f.Grey) < 0.01 && o.Box.Grow(snap, snap).Union(f.Box) == o.Box.Grow(snap, snap)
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
	at := func(a stroke, x float64) int { return cmp.Compare(a.at, x) }
	i, _ := slices.BinarySearchFunc(s, from, at)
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
	return best / max(e.length(), 1e-6)
}

// printed copies the words, gives each a size, drops leaders and makes rules of typed ones.
func printed(all []page.Word) (words []page.Word, rules strokes) {
	words = make([]page.Word, 0, len(all))
	for _, w := range all {
		if w.Size <= 0 {
			w.Size = w.Box.Height()
			if w.Turn%180 != 0 {
				w.Size = w.Box.Width()
			}
		}
		length := utf8.RuneCountInString(w.Text)
		switch {
		case !(w.Size > 0):
		case length >= 4 && strings.Trim(w.Text, "-=_–—─━═+") == "" && w.Turn == 0:
			rules = append(rules, stroke{w.Box.MidY(), across(w.Box)})
		default:
			if w, ok := withoutLeader(w); ok {
				words = append(words, w)
			}
		}
	}
	return words, rules
}

// withoutLeader cuts a run of dots from either end of a word. Three dots alone may mean nil, and stay.
func withoutLeader(w page.Word) (page.Word, bool) {
	dots := func(text string) int { return utf8.RuneCountInString(text) + 2*strings.Count(text, "…") }
	const marks = ".…·"
	rest := strings.TrimRight(w.Text, marks)
	if rest == "" {
		return w, dots(w.Text) <= 3
	}
	// A dot is about half as wide as a letter, unless the pitch is fixed.
	share := func(cut, kept string) float64 {
		width := float64(dots(cut))
		if !w.Mono {
			width /= 2
		}
		return width / (width + float64(utf8.RuneCountInString(kept)))
	}
	if cut := w.Text[len(rest):]; dots(cut) > 3 {
		w.Text, w.Spaced, w.Box.X1 = rest, false, w.Box.X1-share(cut, rest)*w.Box.Width()
	}
	rest = strings.TrimLeft(w.Text, marks)
	if cut := w.Text[:len(w.Text)-len(rest)]; dots(cut) > 3 {
		w.Text, w.Box.X0 = rest, w.Box.X0+share(cut, rest)*w.Box.Width()
	}
	return w, true
}

// markFixedPitch sets Mono on all words if nearly all their characters are equally wide.
func markFixedPitch(words []page.Word) {
	var pitches []float64
	within, least := 0.03, 4
	for i := range words {
		w := &words[i]
		if n := utf8.RuneCountInString(w.Text); n < 4 || w.Turn != 0 || kindOf(w.Text) != text {
			continue
		}
		if w.Scanned {
			// The size of scanned type is only an estimate, and its boxes hug the ink.
			pitches, within, least = append(pitches, pitch(w)), 0.05, 12
		} else {
			pitches = append(pitches, pitch(w)/w.Size)
		}
	}
	usual := median(pitches)
	if len(pitches) >= least && float64(count(pitches, func(p float64) bool { return abs(p-usual) < within*usual })) >= (1-4*within)*float64(len(pitches)) {
		for i := range words {
			words[i].Mono = true
		}
	}
}

func emOf(words []page.Word) float64 {
	sizes := make([]float64, len(words))
	for i := range words {
		sizes[i] = words[i].Size
	}
	return cmp.Or(median(sizes), 10)
}
