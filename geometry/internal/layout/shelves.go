package layout

import (
	"cmp"
	"slices"
	"strings"

	"github.com/crossfoot/crossfoot/geometry/internal/wording"
	"github.com/crossfoot/crossfoot/page"
)

// racks groups the level rules that are equally long and lie under each other, longest first.
func (s *scene) racks() []strokes {
	var racks []strokes
	for _, rule := range s.level {
		if rule.length() < 6*s.em {
			continue
		}
		at := slices.IndexFunc(racks, func(rack strokes) bool {
			last := rack[len(rack)-1]
			return abs(last.from-rule.from) < s.slack() && abs(last.to-rule.to) < s.slack()
		})
		if at < 0 {
			at, racks = len(racks), append(racks, nil)
		}
		racks[at] = append(racks[at], rule)
	}
	racks = slices.DeleteFunc(racks, func(rack strokes) bool { return len(rack) < 2 })
	slices.SortStableFunc(racks, func(a, b strokes) int { return cmp.Compare(b[0].length(), a[0].length()) })
	return racks
}

// slack is how far apart the ends of rules may lie that were drawn alike.
func (s *scene) slack() float64 {
	if s.scanned {
		return 1.2 * s.em
	}
	return 0.4 * s.em
}

// shelf is the lines between two rules of a rack.
type shelf struct {
	box   page.Box
	lines []*line
}

func (sh shelf) rows() int { return count(sh.lines, func(l *line) bool { return !l.lone() }) }

// lastRow reports whether a shelf holds just one row of amounts, as that of a total does.
func (sh shelf) lastRow() bool {
	return len(sh.lines) <= 2 && sh.rows() == 1 && count(sh.lines[len(sh.lines)-1].phrases, func(p *phrase) bool { return p.kind == figure }) > 1
}

// fromRack cuts the tables that lie between the rules of a rack.
func (s *scene) fromRack(words []*page.Word, rack strokes) []*Grid {
	bound := page.Box{X0: rack[0].from, X1: rack[0].to, Top: rack[0].at, Bottom: rack[len(rack)-1].at}.Grow(0.3*s.em, 0)
	lines := s.lines(inside(words, bound))
	var grids []*Grid
	var run []shelf
	finish := func() {
		grids, run = append(grids, s.fromShelves(words, run)...), nil
	}
	for i, rule := range rack[1:] {
		sh := shelf{box: page.Box{X0: bound.X0, X1: bound.X1, Top: rack[i].at, Bottom: rule.at}}
		n := 0
		for n < len(lines) && lines[n].mid() < rule.at {
			n++
		}
		sh.lines, lines = lines[:n], lines[n:]
		switch {
		case n == 0 && sh.box.Height() < 0.8*s.em:
		case !s.tabular(sh):
			finish()
		default:
			run = append(run, sh)
		}
	}
	finish()
	return grids
}

// tabular reports whether a shelf holds rows, headings or a section's label, and nothing else.
func (s *scene) tabular(sh shelf) bool {
	if len(sh.lines) == 0 || slices.ContainsFunc(s.blocked, func(b page.Box) bool { return holds(sh.box, b) }) {
		return false
	}
	em, bottom, long := sizeOf(sh.lines...), sh.box.Top, 0
	for i, l := range sh.lines {
		gap := l.box.Top - bottom
		if i == 0 && gap < 5.5*em && sh.lastRow() {
			gap = 0
		}
		if gap > widestRowGap*em || i == 0 && gap > 2*em || wording.Caption(l.text()) || l.box.X0 < sh.box.X0-em || l.box.X1 > sh.box.X1+1.5*em {
			return false
		}
		if l.lone() && l.phrases[0].size > 1.25*s.em && l.phrases[0].size > 1.2*em && !l.phrases[0].words[0].Scanned {
			return false
		}
		next := sh.box.Bottom
		if i+1 < len(sh.lines) {
			next = sh.lines[i+1].box.Top
		}
		if aside(l, gap, next-l.box.Bottom) {
			return false
		}
		if l.running() && l.box.Width() > 0.8*sh.box.Width() && l.box.X0 < sh.box.X0+3*em {
			long++
		}
		bottom = l.box.Bottom
	}
	if sh.rows() == 0 {
		return len(sh.lines) <= 3 && long == 0 && sh.box.Height() < (1.4*float64(len(sh.lines))+1.3)*em
	}
	return sh.box.Bottom-bottom < widestRowGap*em && long < 2 && !s.holdsProse(sh)
}

// holdsProse reports whether most of a shelf's words are in paragraphs that stand beside each other.
func (s *scene) holdsProse(sh shelf) bool {
	prose := 0
	for _, para := range paragraphs(sh.lines) {
		if para.running() && len(para.phrases) > 7 && para.box.X0 < sh.box.X0+2*s.em {
			prose += len(para.phrases)
		}
	}
	figured := count(sh.lines, func(l *line) bool { return count(l.phrases, (*phrase).valued) > 1 })
	return prose > len(sh.lines)/2 && 4*figured < len(sh.lines)
}

// fromShelves cuts a run of shelves. It is nil if they hold no table, or only a part of one.
func (s *scene) fromShelves(words []*page.Word, run []shelf) []*Grid {
	for len(run) > 0 && run[len(run)-1].rows() == 0 {
		run = run[:len(run)-1]
	}
	for len(run) > 0 && run[0].rows() == 0 && s.titleShelf(run[0]) {
		run = run[1:]
	}
	if len(run) > 0 && s.letterhead(run[0]) {
		run = run[1:]
	}
	var lines []*line
	var box page.Box
	for _, sh := range run {
		lines, box = append(lines, sh.lines...), box.Union(sh.box)
	}
	if len(lines) < 2 {
		return nil
	}
	r := s.newRegion(lines, page.Box{})
	g := r.cut()
	if !r.isTable(g) || len(run) == 1 && r.census(g).figured < 2 {
		return nil
	}
	// Rules that stop short of the stub are no table of their own.
	inner := slices.ContainsFunc(s.shelved, func(b page.Box) bool { return holds(b, box) && abs(b.X1-box.X1) < s.em && b.Width() < 1.9*box.Width() })
	if _, two := r.divide(); two || inner || len(run) == 1 && g.Header == 0 || r.goesOnOutside(words, box) {
		s.shelved = append(s.shelved, box)
		return nil
	}
	return r.tables(g)
}

// titleShelf reports whether a first shelf without rows speaks of the whole table, not of some columns.
func (s *scene) titleShelf(sh shelf) bool {
	l := sh.lines[0]
	return l.box.X0 < sh.box.X0+2*s.em || abs(l.box.MidX()-sh.box.MidX()) < 0.5*s.em
}

// letterhead reports whether a first shelf holds more than a table's start: labelled
// values, or lines that stand well apart above any figures.
func (s *scene) letterhead(sh shelf) bool {
	for i, l := range sh.lines {
		if labelled(l) && count(l.phrases, (*phrase).valued) < 2 || strings.HasSuffix(l.phrases[0].text, ":") && len(l.phrases) == 2 && len(sh.lines) > 2 {
			return true
		}
		if count(l.phrases, (*phrase).valued) > 1 || len(l.phrases) > 2 {
			return false
		}
		if i+1 < len(sh.lines) && l.box.X0 < sh.box.X0+2*s.em && sh.lines[i+1].box.Top-l.box.Bottom > 0.9*s.em && len(s.level.between(l.mid(), sh.lines[i+1].mid())) == 0 {
			return true
		}
	}
	return false
}
