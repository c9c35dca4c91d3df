package records

import (
	"slices"
	"strings"

	"github.com/crossfoot/crossfoot/internal/print/lexicon"
	"github.com/crossfoot/crossfoot/table"
)

// likelyHolding takes the balances for a debt if the document is a card's statement that prints its
// charges as positive. A bank may name a card once, so one sign is not enough. The sums hold either
// way, so it is open where the amounts look like charges and no word says whose view they take.
func (st *statement) likelyHolding() (holding units, open bool) {
	// lead is what speaks for amounts that add to a debt, less what speaks against.
	var positive, negative, refunds, lead, signs int
	single := true
	for _, l := range st.lists {
		col := slices.MaxFunc(l.money, func(a, b int) int { return l.count(a, standsForFigure) - l.count(b, standsForFigure) })
		single = single && len(l.money) == 1
		for _, e := range l.movements() {
			if p := e.in(col); p != nil {
				less := p.printed < 0 && p.side == 0
				refund := p.side == 0 && l.lexicon.Holds(l.joined(e.texts...).Text, lexicon.Refund)
				positive, negative, refunds = positive+count(p.printed > 0), negative+count(less), refunds+count(refund && less)
				lead += 2*count(refund && less) - 2*count(refund && !less) - 2*count(p.side == 0 && strings.Contains(p.cell.Text, "+"))
			}
		}
	}
	for _, p := range st.periods {
		for _, balance := range slices.Concat([]*posting{p.opening}, p.closings[:min(1, len(p.closings))]) {
			if balance != nil {
				lead += count(balance.printed > 0) - count(balance.printed < 0 && balance.side == 0)
			}
		}
	}
	for _, text := range st.surroundings() {
		for range st.sources[0].lexicon.Wordings(text, lexicon.Card) {
			signs++
		}
	}
	const fewest = 5
	lead += positive - negative
	mostlyCharges := single && positive > 3*negative && lead > 0
	if lead >= 0 && (signs > 1 || mostlyCharges && signs+refunds > 0) {
		return -1, false
	}
	return 1, mostlyCharges && positive >= fewest
}

// doubtHolding reports a list whose amounts all came out as they are printed, with no heading or mark to say so.
func (st *statement) doubtHolding() {
	for _, l := range st.lists {
		if l.leftOut || l.direction(l.Title) != 0 || l.direction(l.Columns[l.money[0]].Name) != 0 ||
			slices.ContainsFunc(l.movements(), func(e *entry) bool {
				p := e.postings[0]
				return p.side != 0 || p.factor != 1 || p.unsure || l.direction(e.section) != 0
			}) {
			return
		}
	}
	st.lists[0].fail(Whole, "nearly all amounts would be money in, as a card's charges seem to be; add a word of the title to labels as card, or else as credit")
}

// surroundings gives, once each, the texts that are no movements.
func (st *statement) surroundings() (texts []string) {
	for _, s := range st.sources {
		texts = append(append(texts, s.Title), s.Nearby...)
		for _, field := range s.Context {
			texts = append(texts, field.Label+": "+field.Value)
		}
		listed := slices.ContainsFunc(st.lists, func(l *list) bool { return l.source == s })
		for i := range s.Cells {
			if c := &s.Cells[i]; !listed || s.Rows[c.Row].Kind == table.Section || c.Row < s.HeaderRows {
				texts = append(texts, c.Text)
			}
		}
	}
	slices.Sort(texts)
	return slices.Compact(texts)
}
