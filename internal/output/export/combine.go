package export

import (
	"io"
	"slices"

	"github.com/crossfoot/crossfoot/internal/fault"
	"github.com/crossfoot/crossfoot/internal/print/plaintext"
	"github.com/crossfoot/crossfoot/table"
)

// CombinedName stands for the file's name in a combined result.
const CombinedName = "combined"

// combinedJSON is a document whose tables come from many files.
type combinedJSON struct {
	Schema  int           `json:"schema"`
	File    string        `json:"file"`
	Status  table.Status  `json:"status"`
	Sources []source      `json:"sources"`
	Unread  []string      `json:"unread,omitempty"`
	Breaks  []string      `json:"breaks,omitempty"`
	Tables  []table.Table `json:"tables"`
}

type source struct {
	File   string       `json:"file"`
	SHA256 string       `json:"sha256"`
	Status table.Status `json:"status"`
	Pages  []table.Page `json:"pages"`
}

// WriteCombined appends the like tables of docs into one, and writes what comes of
// that as one result. unread names the files that should have been among them. It
// gives what is amiss between the documents, also beside a *[Refusal]; for each
// document's own Outcome there is [Assess].
func WriteCombined(w io.Writer, docs []*table.Document, unread []string, format Format, opts Options) (breaks []string, err error) {
	if err := opts.Validate(format); err != nil {
		return nil, err
	}
	if format == Report {
		return nil, fault.New(fault.BadOption, "a report shows one document; leave out --combine, or choose another format")
	}
	views := make([]*view, len(docs))
	for i, doc := range docs {
		views[i] = newView(doc, opts)
	}
	breaks, blamed := findBreaks(views)
	notes := slices.Clone(breaks)
	for _, name := range unread {
		notes = append(notes, name+" could not be read, and is missing here")
	}
	switch format {
	case Records:
		return breaks, writeRecords(w, views, notes, true)
	case JSON:
		return breaks, encodeLine(w, combinedDocument(views, combine(views, blamed, true), unread, breaks))
	}
	b := book{opts: opts, name: CombinedName, sheets: combine(views, blamed, false), notes: notes}
	var tables []table.Table
	for _, v := range views {
		tables = append(tables, v.doc.Tables...)
		for _, note := range slices.Concat(documentConcerns(v.doc, true), v.problems) {
			b.notes = append(b.notes, v.doc.File+": "+note)
		}
	}
	for _, s := range b.sheets {
		s.Pages = nil
	}
	b.joiner = plaintext.NewJoiner(tables)
	return breaks, b.write(w, format)
}

// combine leaves out a table whose headers miss the record schema, since it has
// no records to give; that is among its document's problems.
func combine(views []*view, blamed map[*table.Table]bool, asPrinted bool) []sheet {
	var groups [][]sheet
	index := map[string]int{}
	for _, v := range views {
		for _, s := range v.sheets {
			if asPrinted {
				s.Table = s.printed
			} else if s.unmapped {
				continue
			}
			if s = s.shaped(v.opts, true); blamed[s.printed] {
				s.Status = table.NeedsReview
			}
			if _, ok := index[s.like]; !ok {
				index[s.like], groups = len(groups), append(groups, nil)
			}
			groups[index[s.like]] = append(groups[index[s.like]], s)
		}
	}
	sheets := make([]sheet, len(groups))
	for i, group := range groups {
		sheets[i] = appended(group, func(s sheet) string { return s.file })
		sheets[i].number = i + 1
	}
	return sheets
}

func combinedDocument(views []*view, sheets []sheet, unread, breaks []string) combinedJSON {
	doc := combinedJSON{
		Schema: table.Schema, File: CombinedName, Status: table.NoTables,
		Sources: []source{}, Unread: unread, Breaks: breaks, Tables: []table.Table{},
	}
	for _, v := range views {
		doc.Sources = append(doc.Sources, source{v.doc.File, v.doc.SHA256, v.doc.Status, v.doc.Pages})
		doc.Status = leastTrusted(doc.Status, v.doc.Status)
	}
	for _, s := range sheets {
		doc.Tables = append(doc.Tables, *s.Table)
	}
	if len(unread)+len(breaks) > 0 {
		doc.Status = table.NeedsReview
	}
	return doc
}
