package review

import (
	"cmp"
	"container/heap"
	"crypto/sha256"
	"encoding/binary"
	"iter"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
)

// An audit works down one random order of all delivered figures. A file's hash fixes
// the order of its own figures, and when each falls due among those of other files.
// Any start of that order is a uniform sample, whoever answers and whenever, and
// answers stay good when documents come or go.

// Findings are a document's answers in audits.
type Findings struct {
	Sample
	// Marks has a character for each of the first figures in the document's order.
	Marks string `json:"marks,omitempty"`
}

const markRight, markWrong, markOpen = '+', 'x', '.'

// audited tells of each audited place whether it had been delivered wrong.
func (r Result) audited() map[Place]bool {
	delivered, wrong := map[Place]string{}, map[Place]bool{}
	for _, e := range liveEntries(r.Entries) {
		at := where(e.Place)
		if _, seen := delivered[at]; !seen && e.Audit != "" {
			delivered[at] = e.Old
		}
		// A second look at an audited figure overrules the first.
		if text, seen := delivered[at]; seen && (e.Action == SetText || e.Action == MarkIllegible) {
			wrong[at] = e.Action == MarkIllegible || withoutSpace(e.New) != withoutSpace(text)
		}
	}
	return wrong
}

func withoutSpace(text string) string { return strings.Join(strings.Fields(text), "") }

// figures yields the delivered figures, with those that an audit found to be none.
func (r Result) figures(audited map[Place]bool) iter.Seq[Ref] {
	return func(yield func(Ref) bool) {
		for i := range r.Document.Tables {
			for j := range r.Document.Tables[i].Cells {
				c := &r.Document.Tables[i].Cells[j]
				if (c.Value != "" || c.Review != nil && audited[where(placeOf(c))]) && !yield(Ref{i, c}) {
					return
				}
			}
		}
	}
}

// AuditOrder gives the document's figures in the order that audits take them.
func (r Result) AuditOrder() []Ref {
	type lot struct {
		Ref
		number uint64
	}
	var lots []lot
	seed := seedOf(r.Document.SHA256)
	for f := range r.figures(r.audited()) {
		number := seed
		for _, v := range [...]float64{float64(f.Page), f.BBox.X0, f.BBox.Top, f.BBox.X1, f.BBox.Bottom} {
			number = rand.NewPCG(number, math.Float64bits(v)).Uint64()
		}
		lots = append(lots, lot{f, number})
	}
	slices.SortFunc(lots, func(a, b lot) int { return cmp.Compare(a.number, b.number) })
	order := make([]Ref, len(lots))
	for i, l := range lots {
		order[i] = l.Ref
	}
	return order
}

func seedOf(hash string) uint64 {
	sum := sha256.Sum256([]byte(hash))
	return binary.BigEndian.Uint64(sum[:])
}

func (r Result) findings() (figures int, found Findings) {
	audited := r.audited()
	for range r.figures(audited) {
		figures++
	}
	if len(audited) == 0 {
		return figures, found
	}
	for _, wrong := range audited {
		found.add(wrong)
	}
	// Several people at once leave gaps, but not many.
	const mostOpen = 1000
	marks := make([]byte, min(figures, found.Seen+mostOpen))
	for rank, f := range r.AuditOrder()[:len(marks)] {
		marks[rank] = markOpen
		if wrong, seen := audited[where(placeOf(f.Cell))]; wrong {
			marks[rank] = markWrong
		} else if seen {
			marks[rank] = markRight
		}
	}
	found.Marks = strings.TrimRight(string(marks), string(markOpen))
	return figures, found
}

// Stock is one file's part in an audit.
type Stock struct {
	SHA256 string
	Tally  Tally
}

// Draw is a figure, by its file's index among the stocks and its rank in the
// file's [Result.AuditOrder].
type Draw struct{ Stock, Rank int }

// FairSample is the longest start of the order that has all its answers.
func FairSample(stocks []Stock) (fair Sample) {
	for _, mark := range inOrder(stocks) {
		if mark == markOpen {
			break
		}
		fair.add(mark == markWrong)
	}
	return fair
}

// Unanswered yields the figures that have no answer yet, in order.
func Unanswered(stocks []Stock) iter.Seq[Draw] {
	return func(yield func(Draw) bool) {
		for draw, mark := range inOrder(stocks) {
			if mark == markOpen && !yield(draw) {
				return
			}
		}
	}
}

// inOrder merges the files' orders. Each figure falls due after an exponential wait
// of its own, so the first of n does after one that is n times as short.
func inOrder(stocks []Stock) iter.Seq2[Draw, byte] {
	return func(yield func(Draw, byte) bool) {
		var line turnsDue
		for i, s := range stocks {
			if s.Tally.Figures > 0 {
				chance := rand.New(rand.NewPCG(seedOf(s.SHA256), 0))
				line = append(line, &turnDue{Draw{Stock: i}, chance.ExpFloat64() / float64(s.Tally.Figures), chance})
			}
		}
		heap.Init(&line)
		for len(line) > 0 && !math.IsInf(line[0].at, 1) {
			next, mark := line[0], byte(markOpen)
			tally := stocks[next.Stock].Tally
			if next.Rank < len(tally.Audit.Marks) {
				mark = tally.Audit.Marks[next.Rank]
			}
			if !yield(next.Draw, mark) {
				return
			}
			next.Rank++
			next.at += next.chance.ExpFloat64() / float64(tally.Figures-next.Rank)
			heap.Fix(&line, 0)
		}
	}
}

type turnDue struct {
	Draw
	at     float64
	chance *rand.Rand
}

// turnsDue is a heap of fixed size. A file with no figure left is due at infinity.
type turnsDue []*turnDue

func (t turnsDue) Len() int           { return len(t) }
func (t turnsDue) Less(i, j int) bool { return t[i].at < t[j].at }
func (t turnsDue) Swap(i, j int)      { t[i], t[j] = t[j], t[i] }
func (t turnsDue) Push(any)           {}
func (t turnsDue) Pop() any           { return nil }
