package stitch

import (
	"slices"

	"github.com/crossfoot/crossfoot/geometry/internal/grids"
	"github.com/crossfoot/crossfoot/internal/print/figure"
	"github.com/crossfoot/crossfoot/internal/print/wording"
	"github.com/crossfoot/crossfoot/page"
)

const (
	// rowGap is the widest gap, in ems, between two rows of a table.
	rowGap = 2.0
	// leadLines is how many lines at the top of a page may come before a table's rest.
	leadLines = 8
)

// template is a table's columns, moved to where they would be on another page.
type template struct {
	cols  []grids.Column
	edges []float64
	shift float64
	em    float64
}

func templateOf(p *grids.Part) template {
	return template{cols: p.Columns(p.Header), edges: p.Edges, em: p.Em()}
}

// movedBy is for a template that has not been moved.
func (t template) movedBy(shift float64) template {
	t.edges, t.shift = slices.Clone(t.edges), shift
	for i := range t.edges {
		t.edges[i] += shift
	}
	return t
}

// fit reports whether each phrase of a line keeps to one column, and counts
// those that stand in line with their column's figures.
func (t template) fit(line grids.Line) (figures int, ok bool) {
	if line.Size > 1.25*t.em || line.Size < 0.8*t.em || line.Box.X0 < t.edges[0]-t.em || line.Box.X1 > t.edges[len(t.edges)-1]+t.em {
		return 0, false
	}
	if _, _, folio := wording.Folio(line.Text); folio {
		return 0, false
	}
	phrases := line.Phrases()
	for _, phrase := range phrases {
		c := grids.ColumnAt(t.edges, phrase.Box.X1-t.em/2)
		col, numeric := t.cols[c], figure.Like(phrase.Text)
		off := min(abs(phrase.Box.X1-t.shift-col.Right), abs(phrase.Box.MidX()-t.shift-col.Middle), abs(phrase.Box.X0-t.shift-col.Left))
		if numeric && col.Numeric() && off <= 1.5*alignment*t.em {
			figures++
		} else if len(phrases) == 1 && phrase.Box.X0 < t.edges[c]-t.em/2 && col.Numeric() {
			return 0, false
		}
	}
	return figures, true
}

func abs(x float64) float64 { return max(x, -x) }

// isRow reports whether a line is a row with figures.
func (t template) isRow(line grids.Line) bool {
	figures, ok := t.fit(line)
	return ok && figures > 0 && len(line.Phrases()) > 1
}

// isRest reports whether a line is words that start where a column's words do.
func (t template) isRest(line grids.Line) bool {
	c := grids.ColumnAt(t.edges, line.Box.X0+t.em/2)
	_, ok := t.fit(line)
	return ok && !line.Bold && t.cols[c].Wordy() && abs(line.Box.X0-t.shift-t.cols[c].Left) <= alignment*t.em && line.Box.X1 <= t.edges[c+1]+t.em/2
}

// rowsBeside picks the lines just over or under a part that are rows which could
// not be told from their own page: a section's label, or the rest of a wrapped row.
func (s *seam) rowsBeside(p *grids.Part, lines []grids.Line, above bool) []grids.Line {
	shift, box := p.Shift, p.Box
	if above {
		shift, lines = s.shift, slices.Clone(lines)
		slices.Reverse(lines)
	}
	if len(lines) == 0 || -lines[0].Box.Intersect(box).Height() > rowGap*s.em {
		return nil
	}
	t, n := templateOf(s.first()).movedBy(shift), 0
	for ; n < len(lines); n++ {
		line := lines[n]
		_, continued := wording.Continued(line.Text)
		if continued || -line.Box.Intersect(box).Height() > rowGap*s.em || wording.RowCount(line.Text) || running(line, s.other(p)) && !t.isRow(line) {
			break
		}
		if !t.isRow(line) && !s.likeSection(line, t) && (!t.isRest(line) || !above && line.Box.X0 < t.edges[1]) {
			break
		}
		box = box.Union(line.Box)
	}
	return lines[:n]
}

func (s *seam) other(p *grids.Part) *grids.Leaf {
	if p == s.tail {
		return s.head.Leaf
	}
	return s.tail.Leaf
}

// likeSection reports whether a line is set as the table's section labels are.
func (c *chain) likeSection(line grids.Line, t template) bool {
	if c.section == nil || len(line.Phrases()) > 1 || len(line.Words) > 6 || wording.Footnote(line.Text) {
		return false
	}
	label := grids.NewLine(slices.Clone(c.section.Words))
	return label.Bold == line.Bold && abs(label.Size-line.Size) <= 0.1*label.Size && abs(line.Box.X0-t.shift-label.Box.X0) <= alignment*c.em
}

// adopt makes rows of lines next to a part, which come nearest first.
func adopt(p *grids.Part, lines []grids.Line, above bool) {
	for _, line := range lines {
		p.Edges[0], p.Edges[len(p.Edges)-1] = min(p.Edges[0], line.Box.X0), max(p.Edges[len(p.Edges)-1], line.Box.X1)
		row := p.RowOf(line)
		if above {
			p.Rows = slices.Insert(p.Rows, 0, row)
		} else {
			p.Rows = append(p.Rows, row)
		}
		p.Box = p.Box.Union(line.Box)
		p.Leaf.Changed()
	}
}

// foundEnd looks at the top of a leaf for the chain's last few rows, too few to
// have been taken for a table.
func (c *chain) foundEnd(leaf *grids.Leaf) *grids.Part {
	first, bottom := c.first(), leaf.Height
	if first.Turn != 0 {
		return nil
	}
	if len(leaf.Parts) > 0 {
		bottom = leaf.Parts[0].Box.Top
	}
	lines := leaf.Between(0, bottom)
	if len(lines) == 0 {
		return nil
	}
	own, keys := templateOf(first), keysOf(first.Rows[:first.Header])
	for i := range min(len(lines), leadLines) {
		shift, header := c.last().Shift, headerLines(first, keys, lines[i:])
		if header > 0 {
			shift = linesShift(first, lines[i:i+header], shift)
		}
		t := own.movedBy(shift)
		n, full := t.run(lines[i+header:], lines[i+max(header-1, 0)].Box, c)
		if n == 0 || header == 0 && !full {
			continue
		}
		// Lines that lead straight into a table belong to it.
		if last := lines[i+header+n-1]; len(leaf.Parts) > 0 && bottom-last.Box.Bottom < rowGap*c.em && repeatedHeader(first, leaf.Parts[0]) == 0 && leaf.Parts[0].Header == 0 {
			return nil
		}
		return t.part(leaf, lines[i:i+header+n])
	}
	return nil
}

// foundStart looks at the foot of a page for a header and a row or two that
// start the table at the top of the next.
func foundStart(before, leaf *grids.Leaf) []*chain {
	if len(leaf.Parts) == 0 || leaf.Parts[0].Turn != 0 {
		return nil
	}
	head := leaf.Parts[0]
	lines, keys := before.Between(before.Height/2, before.Height), keysOf(head.Rows[:head.Header])
	for i := range lines {
		header := headerLines(head, keys, lines[i:])
		if header == 0 {
			continue
		}
		t := templateOf(head).movedBy(linesShift(head, lines[i:i+header], 0))
		if n, full := t.run(lines[i+header:], lines[i+header-1].Box, newChain(head)); full {
			if p := t.part(before, lines[i:i+header+n]); p != nil {
				before.Add(p)
				return []*chain{newChain(p)}
			}
		}
	}
	return nil
}

// run counts the lines that follow box as rows, and reports whether one has figures.
func (t template) run(lines []grids.Line, box page.Box, c *chain) (n int, full bool) {
	for i, line := range lines {
		row := t.isRow(line)
		if line.Box.Top-box.Bottom > rowGap*t.em || wording.RowCount(line.Text) {
			break
		}
		if row || t.isRest(line) && (i == 0 || line.Box.X0 > t.edges[1]) {
			n, full = i+1, full || row
		} else if wording.Says(line.Text) && !c.likeSection(line, t) {
			break
		}
		box = line.Box
	}
	return n, full
}

// part cuts the lines into the template's columns.
func (t template) part(leaf *grids.Leaf, lines []grids.Line) *grids.Part {
	area := page.Box{X0: t.edges[0], Top: lines[0].Box.Top, X1: t.edges[len(t.edges)-1], Bottom: lines[0].Box.Bottom}
	for _, line := range lines {
		area = area.Union(line.Box)
	}
	edges := slices.Clone(t.edges)
	edges[0], edges[len(edges)-1] = area.X0, area.X1
	return leaf.Within(area.Grow(0, t.em/4), edges)
}

// headerLines counts the first lines that repeat a part's header, which has the keys wanted.
func headerLines(p *grids.Part, want []string, lines []grids.Line) int {
	var have []string
	best, count := 0.0, 0
	for n, line := range lines[:min(len(lines), 3*p.Header)] {
		row := grids.Row{Cells: []grids.Cell{{Text: line.Text}}}
		keys := keysOf([]grids.Row{row})
		if rest, _ := unmatched(keys, want, func(x, y string) bool { return x == y }); 2*len(rest) > len(keys) {
			break
		}
		have = append(have, keys...)
		if share := sameWords(want, have, line.Scanned()); share > max(best, 0.7) {
			best, count = share, n+1
		}
	}
	return count
}

// linesShift is how far to the right of a part's header the lines repeat it.
func linesShift(p *grids.Part, lines []grids.Line, otherwise float64) float64 {
	var row grids.Row
	for _, line := range lines {
		row.Cells = append(row.Cells, grids.Cell{Words: line.Words})
	}
	if pairs := anchors(p.Rows[:p.Header], []grids.Row{row}); len(pairs) > 0 {
		return pairs[0].to - pairs[0].from
	}
	return otherwise
}
