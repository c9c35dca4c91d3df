package stitch

import (
	"slices"
	"strings"

	"github.com/crossfoot/crossfoot/geometry/internal/grids"
	"github.com/crossfoot/crossfoot/geometry/internal/meaning"
	"github.com/crossfoot/crossfoot/internal/print/wording"
)

const (
	// panelGap is the most white space, in ems, between two panels.
	panelGap = 6.0
	// titleWords is the most words of a panel's title.
	titleWords = 8
)

// JoinPanels makes one part of those that stand under each other on a leaf and share one header, with the
// title of each as a section. With repeats, panels that each print the header count too, if they list the same things.
func JoinPanels(leaf *grids.Leaf, repeats bool) {
	for i := 0; i < len(leaf.Parts); i++ {
		for titled := false; ; {
			upper := leaf.Parts[i]
			at := slices.IndexFunc(leaf.Parts, func(p *grids.Part) bool { return over(upper.Box, p.Box) })
			if at <= i {
				break
			}
			if whole := underItsHeader(upper, leaf.Parts[at]); whole != nil {
				leaf.Parts[i] = whole
				leaf.Parts = slices.Delete(leaf.Parts, at, at+1)
				leaf.Changed()
				continue
			}
			s := panelSeam(upper, leaf.Parts[at])
			if s == nil || s.repeated > 0 && (!repeats || !s.parallel(titled)) {
				break
			}
			leaf.Parts[i], titled = s.joinPanel(titled), true
			leaf.Parts = slices.Delete(leaf.Parts, at, at+1)
			leaf.Changed()
		}
	}
}

// underItsHeader cuts two parts anew as one, if the upper is a header with no amounts under it, and the lower
// follows at once, is as wide, and has no header. Otherwise it is nil.
func underItsHeader(upper, lower *grids.Part) *grids.Part {
	if upper.Header == 0 || lower.Header > 0 || len(upper.Body()) > 3 || upper.Turn+lower.Turn+upper.Tag+lower.Tag != 0 {
		return nil
	}
	em, amount := lower.Em(), func(row grids.Row) bool { return row.Cells[len(row.Cells)-1].Figure() }
	off := max(abs(upper.Box.X0-lower.Box.X0), abs(upper.Box.X1-lower.Box.X1), lower.Box.Top-upper.Box.Bottom)
	if off > rowGap*em || slices.ContainsFunc(upper.Body(), amount) || !slices.ContainsFunc(lower.Rows, amount) {
		return nil
	}
	whole := upper.Leaf.Within(upper.Box.Union(lower.Box), nil)
	if whole != nil {
		whole.Doubts, whole.Spots = slices.Concat(whole.Doubts, lower.Doubts), lower.Spots
		whole.KeepDoubts(lower)
	}
	return whole
}

// panelSeam is nil unless lower has the columns of upper, and at most a title stands between them. That is in over.
func panelSeam(upper, lower *grids.Part) *seam {
	if upper.Turn+lower.Turn+upper.Tag+lower.Tag != 0 {
		return nil
	}
	s := &seam{chain: newChain(upper), tail: upper, head: lower, repeated: repeatedHeader(upper, lower)}
	speck := func(l grids.Line) bool { return l.Scanned() && len(wording.Key(l.Text)) < 2 }
	s.over = slices.DeleteFunc(upper.Leaf.Between(upper.Box.Bottom, lower.Box.Top), speck)
	if lower.Box.Top-upper.Box.Bottom > panelGap*s.em || len(s.over) > 1 || len(s.over) == 1 && !panelTitle(s.over[0], lower) {
		return nil
	}
	if s.repeated == 0 && s.ownHeader() || abs(upper.Box.X0-lower.Box.X0)+abs(upper.Box.X1-lower.Box.X1) > upper.Box.Width()/4 {
		return nil
	}
	cols := lower.Columns(s.repeated)
	ruledAlike := len(cols) > 3 && s.repeated+lower.Header == 0 && !slices.ContainsFunc(lower.Edges[1:lower.Cols()], func(x float64) bool {
		return !slices.ContainsFunc(upper.Edges, func(o float64) bool { return abs(x-o) < alignment*s.em })
	})
	if ruledAlike && !slices.ContainsFunc(upper.Rows, func(row grids.Row) bool { return 2*row.Figures() > upper.Cols() }) && len(upper.Rows) <= upper.Header+1 {
		// A header that is ruled off from its first panel has no figures to line up.
		upper.Header = len(upper.Rows)
		return s
	}
	if upper.Header == 0 && (!ruledAlike || !grids.Scanned(upper.Leaf.Words)) {
		return nil
	}
	if 4*linedUp(s.columns, cols, 0, s.em) < 3*max(len(cols), len(s.columns)) || len(cols) < 3 && s.repeated == 0 {
		return nil
	}
	return s
}

// panelTitle reports whether a line is a few words over a part that are no caption, note, field or sentence.
func panelTitle(line grids.Line, p *grids.Part) bool {
	_, _, field := wording.Field(line.Text)
	return wording.Length(line.Text) <= titleWords && len(line.Phrases()) == 1 && line.Box.Intersect(p.Box).Width() > 0 && !field &&
		!wording.Caption(line.Text) && !wording.Footnote(line.Text) && wording.Scale(line.Text) == "" && !meaning.Sentence(line) &&
		(wording.Length(line.Text) < titleWords/2 || !strings.HasSuffix(line.Text, ":") && !strings.HasSuffix(line.Text, "："))
}

// firstTitle is the line over the upper panel that is set as the lower one's title is.
func (s *seam) firstTitle() (grids.Line, bool) {
	above := s.tail.Above()
	if len(above) == 0 || len(s.over) == 0 {
		return grids.Line{}, false
	}
	line, like := above[len(above)-1], s.over[0]
	return line, panelTitle(line, s.tail) && abs(s.tail.Box.Top-line.Box.Bottom-s.head.Box.Top+like.Box.Bottom) < s.em && 5*abs(line.Size-like.Size) < s.em
}

// parallel reports whether two panels that each have the header also each have a title, and list the same things.
func (s *seam) parallel(titled bool) bool {
	stub := slices.IndexFunc(s.columns, grids.Column.Wordy)
	if _, ok := s.firstTitle(); len(s.over) == 0 || s.tail.Cols() != s.head.Cols() || len(s.tail.Body()) == 0 || !ok && !titled && s.tail.Body()[0].Lone() == nil {
		return false
	}
	body := s.head.Rows[s.repeated:]
	return 2*sharedLabels(s.tail.Body(), body, max(stub, 0)) > len(body)
}

// sharedLabels counts the rows of b whose text in a column is also that of a row of a.
func sharedLabels(a, b []grids.Row, col int) int {
	n := 0
	for _, row := range b {
		cell := &row.Cells[col]
		if cell.Text != "" && slices.ContainsFunc(a, func(o grids.Row) bool { return wording.Same(o.Cells[col].Text, cell.Text, grids.Scanned(cell.Words)) }) {
			n++
		}
	}
	return n
}

// joinPanel gives one part for the two. titled says that the upper one already has its title among its rows.
func (s *seam) joinPanel(titled bool) *grids.Part {
	first, ok := s.firstTitle()
	s.head.Header = s.repeated
	s.add(s.head)
	parts := s.settled().parts
	whole, lower := parts[0], parts[1]
	if ok && !titled && s.repeated > 0 {
		whole.Rows, whole.Box = slices.Insert(whole.Rows, whole.Header, whole.SectionOf(first)), whole.Box.Union(first.Box)
	}
	for _, line := range s.over {
		whole.Rows = append(whole.Rows, whole.SectionOf(line))
	}
	lower.Cut(0, lower.Header)
	whole.Rows, whole.Box = append(whole.Rows, lower.Rows...), whole.Box.Union(lower.Box)
	whole.Doubts, whole.Remarks = slices.Concat(whole.Doubts, lower.Doubts), slices.Concat(whole.Remarks, lower.Remarks)
	whole.Spots = slices.Concat(whole.Spots, lower.Spots)
	return whole
}
