package export

import (
	"fmt"
	"slices"

	"github.com/crossfoot/crossfoot/internal/plain"
	"github.com/crossfoot/crossfoot/table"
)

// view is a document as the options would have it written.
type view struct {
	opts Options
	// doc holds the chosen tables as they are printed.
	doc    *table.Document
	joiner *plain.Joiner
	// sheets holds the same tables, mapped onto the record schema if there is one.
	sheets   []sheet
	problems []string
	// unmapped says that some table's headers do not meet the schema.
	unmapped bool
}

// sheet is a table to be written.
type sheet struct {
	*table.Table
	// number is the table's place among all those of its document, from 1.
	number int
	file   string
}

func newView(doc *table.Document, opts Options) *view {
	chosen := *doc
	v := &view{opts: opts, doc: &chosen, joiner: plain.NewJoiner(doc.Tables)}
	picked := opts.Tables.pick(doc.Tables)
	if opts.Records != nil && opts.Tables.isZero() {
		picked = opts.Records.Pick(doc.Tables)
	}
	chosen.Tables = make([]table.Table, len(picked))
	for n, i := range picked {
		chosen.Tables[n] = doc.Tables[i]
		v.add(sheet{Table: &chosen.Tables[n], number: i + 1, file: doc.File})
	}
	if len(picked) < len(doc.Tables) || len(picked) == 0 || len(v.problems) > 0 {
		chosen.Status = statusOf(&chosen)
	}
	return v
}

func (v *view) add(s sheet) {
	if v.opts.Records != nil {
		mapped, problems := v.opts.Records.Apply(s.Table, v.joiner)
		for _, problem := range problems {
			v.problems = append(v.problems, fmt.Sprintf("table %d, %s", s.number, problem))
			v.unmapped = v.unmapped || problem.Row == 0
		}
		if len(problems) > 0 {
			s.Status, mapped.Status = table.NeedsReview, table.NeedsReview
			s.Flags = append(slices.Clip(s.Flags), misfitTable)
		}
		s.Table = &mapped
	}
	v.sheets = append(v.sheets, s)
}

// misfitTable marks, in the formats that show tables as printed, one with problems.
const misfitTable table.Flag = "does_not_fit_the_profile"

func (v *view) outcome() Outcome {
	out := Outcome{Status: v.doc.Status, Problems: v.problems}
	for i := range v.doc.Tables {
		out.Tables = append(out.Tables, v.doc.Tables[i].Status)
	}
	return out
}

var byTrust = []table.Status{table.NeedsReview, table.Unverified, table.Reviewed, table.Verified, table.NoTables}

func leastTrusted(a, b table.Status) table.Status {
	if slices.Index(byTrust, b) < slices.Index(byTrust, a) {
		return b
	}
	return a
}

// statusOf counts every page in doubt, since any may hold part of a chosen table.
func statusOf(doc *table.Document) table.Status {
	if slices.ContainsFunc(doc.Pages, inDoubt) {
		return table.NeedsReview
	}
	status := table.NoTables
	for i := range doc.Tables {
		status = leastTrusted(status, doc.Tables[i].Status)
	}
	return status
}

func inDoubt(p table.Page) bool { return p.Outcome == table.PageFailed || len(p.Flags) > 0 }
