package stitch

import (
	"slices"

	"github.com/crossfoot/crossfoot/geometry/internal/grids"
	"github.com/crossfoot/crossfoot/geometry/internal/meaning"
	"github.com/crossfoot/crossfoot/internal/print/lexicon"
	"github.com/crossfoot/crossfoot/internal/print/wording"
)

// The weights of the evidence at a page break. Parts are joined if it sums to more than zero.
const (
	sameTag     = 20
	saysSo      = 6 // a "continued" note, or a sum carried over
	sameColumns = 3
	endsThere   = 1 // the next part has the closing total that this one lacks
	hint        = -1
	halfEmpty   = -3
	closed      = -4
	newSubject  = -6
)

// seam is a page break between a chain and a part that may continue it.
type seam struct {
	*chain
	tail, head *grids.Part
	// repeated counts the head's rows that repeat the header.
	repeated int
	shift    float64
	// under and over are lines next to the break that are rows of the table.
	under, over []grids.Line
	// unseen says that the head is not yet among its leaf's parts.
	unseen bool
	weight int
}

// seamWith weighs the break before head. It is nil if the columns do not fit.
func (c *chain) seamWith(head *grids.Part) *seam {
	s := &seam{chain: c, tail: c.last(), head: head}
	if head.Turn != s.tail.Turn || head.Lead != nil || (head.Facing == nil) != (s.tail.Facing == nil) {
		return nil
	}
	s.repeated = repeatedHeader(c.first(), head)
	if !s.fits() {
		return nil
	}
	if s.tail.Tag != 0 && s.tail.Tag == head.Tag {
		s.weight += sameTag
	}
	s.weight += s.weighRows() + s.weighFolios()
	if head.Turn == 0 {
		s.weight += s.weighBelow() + s.weighAbove()
	}
	return s
}

// fits reports whether the head has the chain's columns, and finds how far they have moved.
func (s *seam) fits() bool {
	if s.repeated > 0 {
		s.shift, s.weight = headerShift(s.first(), s.head, s.repeated), sameColumns
		return true
	}
	tagged := s.tail.Tag != 0 && s.tail.Tag == s.head.Tag && s.head.Rows[0].Tag >= s.tail.Rows[len(s.tail.Rows)-1].Tag
	if !tagged && s.ownHeader() {
		return false
	}
	cols := s.head.Columns(0)
	shift, aligned := alignColumns(s.columns, cols, s.em, s.tail.Shift)
	switch s.shift = shift; {
	case aligned:
		s.weight = sameColumns
	case len(cols) == len(s.columns) && (tagged || len(cols) > 2 && sameKinds(s.columns, cols)):
		// Some programs fit the columns to each page's own text.
		s.shift, s.weight = s.head.Box.X0-s.first().Box.X0, sameColumns+2*hint
	default:
		return false
	}
	return true
}

// ownHeader reports whether the head starts with headings, though not the chain's.
func (s *seam) ownHeader() bool {
	cols := s.head.Columns(1)
	for r := range min(len(s.head.Rows), 3) {
		row := &s.head.Rows[r]
		if row.Lone() != nil || len(row.Filled()) == 0 {
			continue
		}
		if meaning.NamesColumns(row, cols) || len(cols) == len(s.columns) && meaning.NamesColumns(row, s.columns) {
			return true
		}
		// Among words, only the type tells a heading.
		return row.Figures() == 0 && r < s.head.Header && row.Cells[row.Filled()[1%len(row.Filled())]].Bold()
	}
	return false
}

func (s *seam) role(label string) lexicon.Role { return s.tail.Leaf.Lexicon.Read(label) }

// weighRows looks at the rows on either side of the break.
func (s *seam) weighRows() int {
	end, start := lastLabel(s.tail.Body()), ""
	if body := s.head.Rows[s.repeated:]; len(body) > 0 {
		start = body[0].Label()
	}
	_, endNote := wording.Continued(end)
	_, startNote := wording.Continued(start)
	switch {
	case s.role(start).Opens() && !s.role(end).Has(lexicon.Carried), s.role(start).Has(lexicon.Carried) && s.role(end).Closes():
		return closed
	case s.role(end).Has(lexicon.Carried), s.role(start).Has(lexicon.Carried), endNote, startNote:
		return saysSo
	case s.role(end).Closes() && !s.subtotal(end, start):
		return closed
	case s.totals == 0 && s.role(lastLabel(s.head.Rows)).Closes():
		return endsThere
	}
	return 0
}

// subtotal reports whether the total that ends the tail is not the table's last word.
func (s *seam) subtotal(end, start string) bool {
	if s.role(end).Ends() {
		return false
	}
	body := s.head.Rows[s.repeated:]
	// Totals in a run, such as a sum and then the balance, may be parted by the break.
	if len(body) > 0 && len(body) <= 3 && s.role(start).Sums() && !wording.Same(start, end, false) {
		return true
	}
	return s.repeated == 0 || (s.section != nil || s.totals > 1) && !wording.Same(end, lastLabel(body), false) || s.section != nil && s.totals > 1
}

func lastLabel(rows []grids.Row) string {
	for _, row := range slices.Backward(rows) {
		if len(row.Filled()) > 0 {
			return row.Label()
		}
	}
	return ""
}

// weighFolios sees a new document where the page numbers start again.
func (s *seam) weighFolios() int {
	a, b := s.tail.Leaf, s.head.Leaf
	if a.Folio > 0 && b.Folio == 1 || a.Folios > 0 && a.Folio == a.Folios && b.Folio > 0 {
		return 2 * newSubject
	}
	return 0
}

// close makes the link, and returns the part as it now stands on its leaf.
func (s *seam) close() *grids.Part {
	head := s.head
	head.Shift, head.Header = s.shift, s.repeated
	if first := s.first(); first.Header == 0 && s.repeated > 0 {
		first.Header = min(s.repeated, len(first.Rows))
	}
	if s.unseen {
		head.Leaf.Add(head)
	}
	adopt(s.tail, s.under, false)
	adopt(head, s.over, true)
	s.add(head)
	return head
}
