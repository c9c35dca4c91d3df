package export

import (
	"fmt"
	"slices"

	"github.com/crossfoot/crossfoot/internal/output/records"
	"github.com/crossfoot/crossfoot/internal/print/plaintext"
	"github.com/crossfoot/crossfoot/table"
)

// view is a document as the options would have it written.
type view struct {
	opts Options
	// doc holds the chosen tables as they are printed.
	doc    *table.Document
	joiner *plaintext.Joiner
	// excerpts holds the same tables, mapped onto the record schema if there is one.
	excerpts []excerpt
	problems []string
	// unmapped says that some table's headers do not meet the schema.
	unmapped bool
}

// excerpt is a table to be written.
type excerpt struct {
	*table.Table
	// number is the table's place among all those of its document, from 1.
	number int
	file   string
	// pageFlags holds the flags of the document's pages, by number.
	pageFlags map[int][]table.Flag
	// like is the same for tables that can be appended to each other.
	like string
	// respelt names the headings that were taken for misreadings of others.
	respelt []string
	// printed is the table as it stands in the document, if this excerpt is one table.
	printed *table.Table
	// unmapped says that the headers do not meet the record schema.
	unmapped bool
	// span holds the balances that the records of a statement lead between.
	span *records.Span
}

func newView(doc *table.Document, opts Options) *view {
	chosen := *doc
	v := &view{opts: opts, doc: &chosen, joiner: plaintext.NewJoiner(doc.Tables)}
	picked := opts.Tables.pick(doc.Tables)
	mapped := make([]records.Mapped, len(picked))
	if opts.Records != nil && opts.Tables.isZero() {
		mapped, picked = opts.Records.Map(doc, v.joiner), nil
		for _, m := range mapped {
			picked = append(picked, m.Index)
		}
	} else if opts.Records != nil {
		mapped = opts.Records.MapOnly(picked, doc, v.joiner)
	}
	pageFlags := map[int][]table.Flag{}
	for _, p := range doc.Pages {
		pageFlags[p.Page] = p.Flags
	}
	chosen.Tables = make([]table.Table, len(picked))
	for n, i := range picked {
		chosen.Tables[n] = doc.Tables[i]
		v.add(excerpt{Table: &chosen.Tables[n], number: i + 1, file: doc.File, pageFlags: pageFlags}, mapped[n])
	}
	if len(picked) < len(doc.Tables) || len(picked) == 0 || len(v.problems) > 0 {
		chosen.Status = statusOf(&chosen)
	}
	return v
}

func (v *view) add(s excerpt, m records.Mapped) {
	s.printed = s.Table
	if v.opts.Records != nil {
		mapped, problems := m.Table, m.Problems
		for _, problem := range problems {
			v.problems = append(v.problems, fmt.Sprintf("table %d, %s", s.number, problem))
		}
		s.unmapped = len(problems) > 0 && problems[0].Row == records.Headers
		v.unmapped = v.unmapped || s.unmapped
		if len(problems) > 0 {
			s.Status, mapped.Status = table.NeedsReview, table.NeedsReview
		}
		s.Table, s.span = &mapped, m.Span
	}
	v.excerpts = append(v.excerpts, s)
}

func (v *view) outcome() Outcome {
	out := Outcome{Status: v.doc.Status, Problems: v.problems, Concerns: documentConcerns(v.doc, false)}
	for _, s := range v.excerpts {
		out.Tables = append(out.Tables, s.Status)
		for _, concern := range concerns(s.printed, fewCells) {
			out.Concerns = append(out.Concerns, fmt.Sprintf("table %d: %s", s.number, concern))
		}
	}
	return out
}

// book lays the tables out. Those of one record schema become one table.
func (v *view) book() book {
	b := book{opts: v.opts, name: v.doc.File, joiner: v.joiner, notes: append(documentConcerns(v.doc, true), v.problems...)}
	for _, s := range v.excerpts {
		b.excerpts = append(b.excerpts, s.shaped(v.opts, false))
	}
	if v.opts.Records != nil && len(b.excerpts) > 1 {
		b.excerpts = []excerpt{appended(b.excerpts, func(s excerpt) string { return fmt.Sprintf("table %d", s.number) })}
	}
	return b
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
	if slices.ContainsFunc(doc.Pages, inDoubt) || len(doc.Unplaced) > 0 {
		return table.NeedsReview
	}
	status := table.NoTables
	for i := range doc.Tables {
		status = leastTrusted(status, doc.Tables[i].Status)
	}
	return status
}

func inDoubt(p table.Page) bool { return p.Outcome == table.PageFailed || len(p.Flags) > 0 }
