package layout

import (
	"slices"
	"sort"
)

// lane is a column as far as it is known while a table grows.
type lane struct {
	extent
	phrases, figures int
	// last is the latest phrase in it, and named says that it has had words.
	last  extent
	named bool
}

func (l lane) numeric() bool { return 2*l.figures > l.phrases }

// fit is how a line lies on the lanes.
type fit struct {
	hits, crossings, strays int
	// figures and names count the figures and the words in lanes of figures.
	figures, names int
	// flush counts the phrases that share an edge or the middle with their lane's last, and fresh those in lanes of figures with no heading yet.
	flush, fresh int
}

func (g *growth) width() extent { return extent{g.lanes[0].from, g.lanes[len(g.lanes)-1].to} }

// under gives the lanes that a phrase overlaps, as a range.
func (g *growth) under(p *phrase) (first, end int) {
	slack := min(0.15*g.em, p.box.Width()/3)
	first = sort.Search(len(g.lanes), func(i int) bool { return g.lanes[i].to >= p.box.X0+slack })
	for end = first; end < len(g.lanes) && g.lanes[end].from < p.box.X1-slack; {
		end++
	}
	return first, end
}

func (g *growth) fit(l *line) fit {
	var f fit
	last := -1
	for _, p := range l.phrases {
		first, end := g.under(p)
		switch {
		case end == first:
			// A heading that is centred in a wide column is clear of its figures.
			if f.strays++; first > 0 && first < len(g.lanes) && g.lanes[first].numeric() && (p.kind == text || p.kind == year) && g.rows > 1 && !l.lone() {
				f.names++
			}
			continue
		case end > first+1:
			f.crossings++
		case first != last:
			f.hits++
			if at := g.lanes[first].last; min(abs(at.from-p.box.X0), abs(at.mid()-p.box.MidX()), abs(at.to-p.box.X1)) < g.slack()/3 {
				f.flush++
			}
			if g.lanes[first].numeric() && !g.lanes[first].named {
				f.fresh++
			}
		}
		if last = first; end > 1 && g.lanes[end-1].numeric() {
			if p.kind == numeral || p.kind == blank {
				f.figures++
			} else {
				f.names++
			}
		}
	}
	return f
}

func (f fit) heading() bool { return f.names > f.figures }

// take adds a line's phrases to the lanes.
func (g *growth) take(l *line) {
	for _, p := range l.phrases {
		first, end := g.under(p)
		if end == first {
			g.lanes = slices.Insert(g.lanes, first, lane{extent: p.across()})
		} else if end > first+1 {
			continue
		}
		at := &g.lanes[first]
		if at.extent, at.phrases = at.union(p.across()), at.phrases+1; p.valued() {
			at.figures++
		}
		at.last, at.named = p.across(), at.named || p.kind == text || p.kind == year
	}
}
