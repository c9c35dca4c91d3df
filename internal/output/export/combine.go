package export

import (
	"io"
	"slices"

	"github.com/crossfoot/crossfoot/internal/fault"
	"github.com/crossfoot/crossfoot/internal/output/docjson"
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

// Combination appends the like tables of many documents into one, and writes what comes
// of that as one result. The long format is written as the documents come, and keeps
// a few at most; the others are written by Close. For each document's own Outcome there is [Assess].
type Combination struct {
	w        io.Writer
	format   Format
	opts     Options
	long     longSeries
	views    []*view
	unread   []string
	sequence *sequence
}

// Combine begins a combination. It writes nothing yet.
func Combine(w io.Writer, format Format, opts Options) (*Combination, error) {
	if format == Report {
		return nil, fault.New(fault.BadOption, "a report shows one document; leave out --combine, or choose another format")
	}
	c := &Combination{w: w, format: format, opts: opts, sequence: newSequence()}
	if format == Long {
		c.long.longWriter = newLongWriter(w, opts)
	}
	return c, opts.Validate(format)
}

// Add takes the next document. A fault is that document's; any other error is the writer's.
func (c *Combination) Add(doc *table.Document) (err error) {
	defer fault.Recover(&err)
	v := newView(doc, c.opts)
	c.sequence.add(v)
	if c.format == Long {
		return c.long.add(v)
	}
	c.views = append(c.views, v)
	return nil
}

// Miss names a file that should have been among the documents.
func (c *Combination) Miss(name string) {
	c.unread = append(c.unread, name)
	if c.format == Long {
		c.long.lack(name, "", "file:failed")
	}
}

// Close gives what is amiss between the documents, also beside a *[Refusal].
func (c *Combination) Close() (breaks []string, err error) {
	defer fault.Recover(&err)
	c.sequence.end()
	w, format, opts, views, unread, breaks, blamed := c.w, c.format, c.opts, c.views, c.unread, c.sequence.breaks, c.sequence.blamed
	notes := slices.Clone(breaks)
	for _, name := range unread {
		notes = append(notes, name+" could not be read, and is missing here")
	}
	switch format {
	case Long:
		return breaks, c.long.release(0)
	case Records:
		return breaks, writeRecords(w, views, notes, true)
	case JSON:
		return breaks, docjson.Write(w, new(combinedDocument(views, combine(views, blamed, true), unread, breaks)))
	}
	b := book{opts: opts, name: CombinedName, excerpts: combine(views, blamed, false), notes: notes}
	var tables []table.Table
	for _, v := range views {
		tables = append(tables, v.doc.Tables...)
		for _, note := range slices.Concat(documentConcerns(v.doc, true), v.problems) {
			b.notes = append(b.notes, v.doc.File+": "+note)
		}
	}
	for _, s := range b.excerpts {
		s.Pages = nil
	}
	b.joiner = plaintext.NewJoiner(tables)
	return breaks, b.write(w, format)
}

// combine leaves out a table whose headers miss the record schema, since it has
// no records to give; that is among its document's problems.
func combine(views []*view, blamed map[tableAt]bool, asPrinted bool) []excerpt {
	var all []excerpt
	for document, v := range views {
		for _, s := range v.excerpts {
			if asPrinted {
				s.Table = s.printed
			} else if s.unmapped {
				continue
			}
			if blamed[tableAt{document, s.number}] {
				s.Table = new(*s.Table)
				s.Status = table.NeedsReview
			}
			all = append(all, s)
		}
	}
	respell(all)
	var groups [][]excerpt
	index := map[string]int{}
	for _, s := range all {
		s = s.shaped(views[0].opts, true)
		if _, ok := index[s.like]; !ok {
			index[s.like], groups = len(groups), append(groups, nil)
		}
		groups[index[s.like]] = append(groups[index[s.like]], s)
	}
	excerpts := make([]excerpt, len(groups))
	for i, group := range groups {
		excerpts[i] = appended(group, func(s excerpt) string { return s.file })
		excerpts[i].number = i + 1
	}
	return excerpts
}

func combinedDocument(views []*view, excerpts []excerpt, unread, breaks []string) combinedJSON {
	doc := combinedJSON{
		Schema: table.Schema, File: CombinedName, Status: table.NoTables,
		Sources: []source{}, Unread: unread, Breaks: breaks, Tables: []table.Table{},
	}
	for _, v := range views {
		doc.Sources = append(doc.Sources, source{v.doc.File, v.doc.SHA256, v.doc.Status, v.doc.Pages})
		doc.Status = leastTrusted(doc.Status, v.doc.Status)
	}
	for _, s := range excerpts {
		doc.Tables = append(doc.Tables, *s.Table)
	}
	if len(unread)+len(breaks) > 0 {
		doc.Status = table.NeedsReview
	}
	return doc
}
