package relation

import (
	"math"
	"slices"

	"github.com/crossfoot/crossfoot/internal/print/lexicon"
)

// A walk goes through the lines as a reader of accounts does. It keeps a pile of
// those that no total has taken in yet, and asks of each new line whether it sums
// the top of the pile.
type walk struct {
	*axis
	// backward is for totals that come before their parts.
	backward bool
	pile     []int
	seen     []int
	// additive is for a walk that tries no differences.
	additive bool
	// siblings gives, for each line, the plain sums that it is a part of. It is nil if none holds.
	siblings [][]*formula
	// summed marks this walk's totals.
	summed []bool
	// heads holds the formulas of the backward walk by target, and under says
	// which of them each line is a part of.
	heads map[int]formula
	under map[int]int
	// leading holds the labels of totals that stand before their parts in this table.
	leading map[string]bool
	found   []formula
	// unexplained counts the likely totals for which no formula held.
	unexplained int
	search
}

func (a *axis) newWalk() *walk {
	return &walk{axis: a, summed: make([]bool, len(a.lines)), pile: make([]int, 0, len(a.filled)), seen: make([]int, 0, len(a.filled))}
}

// sums finds the lines that are sums or differences of others.
func (a *axis) sums() []formula {
	lines := slices.DeleteFunc(slices.Clone(a.filled), func(line int) bool { return a.masked[line] })
	if len(lines) < 2 {
		return nil
	}
	back := a.walkBack(lines, nil)
	leading := back.leadingLabels(lines)
	if leading != nil {
		back = a.walkBack(lines, leading)
	}
	// A long table has room for one walk at a time.
	back = &walk{found: back.found}
	siblings := a.plainSums(lines)
	w := a.newWalk()
	w.heads, w.under, w.leading, w.siblings = map[int]formula{}, map[int]int{}, leading, siblings
	for _, f := range back.found {
		w.heads[f.target] = f
		for _, p := range f.parts {
			w.under[p.line] = f.target
		}
	}
	for _, line := range lines {
		w.visit(line)
	}
	for _, f := range back.found {
		if _, kept := w.heads[f.target]; kept && !w.explainedForward(f) {
			w.found = append(w.found, f)
		}
	}
	if !slices.ContainsFunc(w.found, func(f formula) bool { return !a.stray(f) }) {
		w.found = nil
	}
	for i := range w.found {
		w.found[i] = w.turned(w.found[i])
		a.derived[w.found[i].target] = true
	}
	for i, f := range w.found {
		w.found[i] = a.completed(f)
	}
	if !a.across {
		w.found = append(w.found, a.brokenLinks(w.found)...)
	}
	further := a.breakdowns(w.found)
	slices.SortStableFunc(w.found, func(x, y formula) int { return x.target - y.target })
	a.sumOf = map[int][]part{}
	for _, f := range w.found {
		a.sumOf[f.target] = f.parts
	}
	return append(w.found, further...)
}

func (a *axis) walkBack(lines []int, leading map[string]bool) *walk {
	back := a.newWalk()
	back.backward, back.additive, back.leading = true, true, leading
	for _, line := range slices.Backward(lines) {
		back.visit(line)
	}
	return back
}

// leadingLabels finds the labels of totals that recur, and that a backward walk proved
// to stand before their parts. It is nil if there are none.
func (w *walk) leadingLabels(lines []int) (leading map[string]bool) {
	proved := map[string]int{}
	for _, f := range w.found {
		if f.held > f.copies && f.missed+f.rounded == 0 && w.totalled(f.target) {
			proved[w.lines[f.target].Key]++
		}
	}
	seen := map[string]int{}
	for i := 0; i < len(lines) && len(proved) > 0; i++ {
		seen[w.lines[lines[i]].Key]++
	}
	for key, n := range proved {
		if seen[key] > n && 4*n >= seen[key] && (n > 1 || w.lines[lines[len(lines)-1]].Key != key) {
			if leading == nil {
				leading = map[string]bool{}
			}
			leading[key] = true
		}
	}
	return leading
}

// turned restates "the last part is the whole less the other parts" as the sum that was meant.
func (w *walk) turned(f formula) formula {
	whole, rest := f.parts[0], f.parts[1:]
	_, explained := w.heads[whole.line]
	if w.hinted(f.target) || !w.hinted(whole.line) || explained || w.summed[whole.line] || whole.minus || len(rest) < 2 ||
		slices.ContainsFunc(rest, func(p part) bool { return !p.minus || p.line > f.target }) {
		return f
	}
	var lines []int
	for _, p := range rest {
		lines = append(lines, p.line)
	}
	f.target, f.parts = whole.line, added(append(lines, f.target))
	return f
}

// explainedForward reports whether a line that misses as the head of those below it has a better
// part to play: as the total of those above, or in a sum below, as the first of an invoice's totals has.
func (w *walk) explainedForward(head formula) bool {
	weak := head.held == 0 || !w.totalled(head.target) && head.held-head.copies <= head.missed
	return head.missed > 0 && slices.ContainsFunc(w.found, func(f formula) bool {
		return f.held > 0 && (weak && f.has(head.target) || f.target == head.target && f.missed == 0 && f.held > f.copies)
	})
}

// plainSums looks ahead for the totals that need no differences. Without it, the
// last item of a balance grid would be explained as the assets less all the rest.
func (a *axis) plainSums(lines []int) [][]*formula {
	w := a.newWalk()
	w.additive = true
	for _, line := range lines {
		if a.totalled(line) || a.lines[line].Marked || a.lines[line].Unnamed {
			w.visit(line)
		} else if !a.carried(line) {
			w.pile, w.seen = append(w.pile, line), append(w.seen, line)
		}
	}
	w.found = slices.DeleteFunc(w.found, func(f formula) bool { return f.held == 0 })
	if len(w.found) == 0 {
		return nil
	}
	sums := make([][]*formula, len(a.lines))
	for i, f := range w.found {
		for _, p := range f.parts {
			sums[p.line] = append(sums[p.line], &w.found[i])
		}
	}
	return sums
}

// knowsSums reports whether some other line of the table is a sum.
func (w *walk) knowsSums() bool { return len(w.found) > 0 || w.siblings != nil }

// amongSiblings reports whether the target and one of lines go into the same total.
func (w *walk) amongSiblings(lines []int) bool {
	return w.siblings != nil && slices.ContainsFunc(w.siblings[w.target], func(f *formula) bool { return slices.ContainsFunc(lines, f.has) })
}

func (w *walk) visit(line int) {
	if w.carried(line) && len(w.seen) > 0 {
		w.carry(line)
		return
	}
	if f, ok := w.explain(line); ok && !w.restates(f) && !w.compares(f) {
		w.take(f)
	}
	w.pile, w.seen = append(w.pile, line), append(w.seen, line)
}

// compares reports whether f only sets a total beside one of the same name, such as that of the year before.
func (w *walk) compares(f formula) bool {
	return len(f.parts) == 1 && w.totalled(f.target) && w.lines[f.parts[0].line].Key == w.lines[f.target].Key && f.missed > max(f.held, 1)
}

// carry checks a line carried forward. It takes nothing off the pile, since the
// group that it interrupts goes on.
func (w *walk) carry(line int) {
	if w.backward || w.answersCarried(line) {
		return
	}
	if f, ok := w.explain(line); ok {
		w.found = append(w.found, f)
	}
}

func (w *walk) explain(line int) (formula, bool) {
	if len(w.pile) == 0 || w.lines[line].Plain || !w.backward && w.leading[w.lines[line].Key] {
		return formula{}, false
	}
	if !w.start(line) {
		return w.noughtTotal(line)
	}
	w.propose()
	if w.best.score >= 0 {
		return w.best, true
	}
	if w.lenient {
		w.unexplained++
	}
	if head, ok := w.heads[line]; ok && !w.hinted(head.parts[len(head.parts)-1].line) {
		return formula{}, false // it totals what follows, and that is no result drawn from it
	}
	return w.broken(line)
}

func (w *walk) take(f formula) {
	w.found, w.summed[f.target] = append(w.found, f), true
	deepest := len(w.pile)
	for _, p := range f.parts {
		if deepest < len(w.pile) && w.compare(p.line, w.pile[deepest]) > 0 {
			continue
		}
		if at, ok := slices.BinarySearchFunc(w.pile, p.line, w.compare); ok {
			deepest = at
		}
	}
	// What a sum passes over, such as an "of which" line, goes with it, unless it
	// is a total that a later one may need.
	kept := slices.DeleteFunc(w.pile[deepest:], func(line int) bool { return !w.summed[line] || f.has(line) })
	w.pile = w.pile[:deepest+len(kept)]
}

func (w *walk) compare(x, y int) int {
	if w.backward {
		return y - x
	}
	return x - y
}

func (f formula) has(line int) bool {
	_, ok := slices.BinarySearchFunc(f.parts, line, func(p part, line int) int { return p.line - line })
	return ok
}

// restates settles between a = b + c and c = a − b, which say the same. It
// reports whether f is the one to drop.
func (w *walk) restates(f formula) bool {
	if _, isPart := w.under[f.target]; !isPart || !slices.ContainsFunc(f.parts, func(p part) bool { return p.minus }) {
		return false
	}
	head, ok := w.heads[f.parts[0].line]
	if ok = ok && head.has(f.target); !w.hinted(f.target) && (!ok || len(head.parts) > 2 || w.across || w.totalled(head.target)) {
		return true
	}
	if !ok {
		return false
	}
	delete(w.heads, head.target)
	for _, p := range head.parts {
		delete(w.under, p.line)
	}
	return false
}

// hinted reports whether anything but its figures suggests that a line is a sum.
func (a *axis) hinted(line int) bool {
	l := a.lines[line]
	return a.totalled(line) || a.carried(line) || l.Marked || l.Unnamed || l.Usual || l.Role.Has(lexicon.Result|lexicon.Closing|lexicon.Balance)
}

// doubt is the evidence, in bits, that it takes to believe that a line is a sum.
func (w *walk) doubt(line int) float64 {
	unexpected := 0.0
	if w.backward && line != w.filled[0] && !w.leading[w.lines[line].Key] {
		unexpected = 5
	}
	switch {
	case w.totalled(line) || w.carried(line) || w.across && w.lines[line].Usual:
		return unexpected
	case w.lines[line].Usual:
		return unexpected + 2
	case w.hinted(line), w.across && !w.backward && len(w.seen) <= maxSigned && line == w.filled[len(w.filled)-1]:
		return unexpected + 7 // the last of a few columns is their total more often than not
	}
	return 9 + math.Log2(float64(len(w.filled)))
}
