package export

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/shopspring/decimal"
)

// tableAt is a table's number in the document that came at some place.
type tableAt struct{ document, number int }

// sequence finds the documents that are there twice and the statements that do not
// follow on, and blames the later table of each pair. It keeps no table.
type sequence struct {
	documents  int
	firstWith  map[string]string
	statements []statement
	breaks     []string
	blamed     map[tableAt]bool
}

func newSequence() *sequence {
	return &sequence{firstWith: map[string]string{}, blamed: map[tableAt]bool{}}
}

func (q *sequence) add(v *view) {
	document := q.documents
	q.documents++
	if first, ok := q.firstWith[v.doc.SHA256]; ok && len(v.excerpts) > 0 {
		q.breaks = append(q.breaks, fmt.Sprintf("%s is there twice: it is the same file as %s, so its rows are doubled", v.doc.File, first))
		for _, s := range v.excerpts {
			q.blamed[tableAt{document, s.number}] = true
		}
		return
	}
	q.firstWith[v.doc.SHA256] = v.doc.File
	for _, s := range v.excerpts {
		st, ok := readStatement(s)
		if !ok {
			continue
		}
		st.at = tableAt{document, s.number}
		if first, ok := q.firstWith[st.content]; ok && first != s.file {
			q.breaks = append(q.breaks, fmt.Sprintf("%s is there twice: it holds the same statement as %s, so its rows are doubled", s.file, first))
			q.blamed[st.at] = true
			continue
		}
		q.firstWith[st.content] = s.file
		q.statements = append(q.statements, st)
	}
}

// end adds the breaks that show only once all statements are known.
func (q *sequence) end() {
	for _, chain := range chains(q.statements) {
		for i, next := range chain[1:] {
			if last := chain[i]; last.file != next.file && !next.follows(last) {
				q.breaks = append(q.breaks, gap(last, next))
				q.blamed[next.at] = true
			}
		}
	}
}

func (s statement) follows(last statement) bool {
	return slices.ContainsFunc(s.openings, last.closing.Equal)
}

func gap(last, next statement) string {
	opening := next.openings[0]
	printed := func(d decimal.Decimal) string { return d.StringFixed(max(-d.Exponent(), 0)) }
	return fmt.Sprintf("%s opens at %s, but %s closed at %s, a difference of %s; a statement may be missing between them",
		next.file, printed(opening), last.file, printed(last.closing), printed(opening.Sub(last.closing)))
}

// chains puts each account's statements in order: by their dates, since names such
// as apr.pdf and aug.pdf say little, and as given if none has dates.
func chains(statements []statement) [][]statement {
	var all [][]statement
	index := map[string]int{}
	for _, s := range statements {
		if _, ok := index[s.account]; !ok {
			index[s.account], all = len(all), append(all, nil)
		}
		all[index[s.account]] = append(all[index[s.account]], s)
	}
	for _, chain := range all {
		placeUndated(chain)
		slices.SortStableFunc(chain, func(a, b statement) int { return cmp.Or(cmp.Compare(a.from, b.from), cmp.Compare(a.to, b.to)) })
	}
	return all
}

// placeUndated gives a statement without dates, as for a month without movements,
// the last date of the one that it follows on from, or else of the one before it.
func placeUndated(chain []statement) {
	for i, s := range chain {
		if s.from != "" {
			continue
		}
		after := slices.IndexFunc(chain, func(last statement) bool { return last.to != "" && s.follows(last) })
		opensChain := slices.ContainsFunc(chain, func(next statement) bool { return next.from != "" && next.follows(s) })
		if after < 0 && !opensChain {
			after = i - 1
		}
		if after >= 0 {
			chain[i].from, chain[i].to = chain[after].to, chain[after].to
		}
	}
}
