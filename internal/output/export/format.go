package export

import (
	"bufio"
	"io"
	"strings"

	"github.com/crossfoot/crossfoot/internal/fault"
)

// Format is the name of an output format.
type Format string

// The formats.
const (
	Table    Format = "table"
	JSON     Format = "json"
	CSV      Format = "csv"
	Long     Format = "long"
	XLSX     Format = "xlsx"
	HTML     Format = "html"
	Markdown Format = "md"
	Records  Format = "records"
	Report   Format = "report"
)

type traits struct {
	format               Format
	extension, mediaType string
	streams              bool
}

var formats = []traits{
	{Table, ".txt", "text/plain; charset=utf-8", true},
	{JSON, ".json", "application/json", true},
	{CSV, ".csv", "text/csv; charset=utf-8", true},
	{Long, ".long.csv", "text/csv; charset=utf-8", true},
	{XLSX, ".xlsx", "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet", false},
	{HTML, ".html", "text/html; charset=utf-8", false},
	{Markdown, ".md", "text/markdown; charset=utf-8", true},
	{Records, ".records.json", "application/json", true},
	{Report, ".report.html", "text/html; charset=utf-8", false},
}

// ParseFormat takes a format's name in any case.
func ParseFormat(name string) (Format, error) {
	format := Format(strings.ToLower(strings.TrimSpace(name)))
	if format == "markdown" {
		format = Markdown
	}
	return format, format.validate()
}

func (f Format) validate() error {
	if f.Extension() == "" {
		return fault.New(fault.BadOption, "there is no format %q; use table, json, csv, long, xlsx, html, md, records or report", f)
	}
	return nil
}

func (f Format) traits() traits {
	for _, t := range formats {
		if t.format == f {
			return t
		}
	}
	return traits{}
}

// Extension ends the name of a file in this format. It begins with a dot, and no
// two formats share one.
func (f Format) Extension() string { return f.traits().extension }

// MediaType is the format's Content-Type.
func (f Format) MediaType() string { return f.traits().mediaType }

// Streams reports whether several documents can follow each other in one output.
func (f Format) Streams() bool { return f.traits().streams }

// Following fits a result to follow another in the same output.
func (f Format) Following(result io.Reader) io.Reader {
	if f == JSON || f == Records {
		return result
	}
	rest := bufio.NewReader(result)
	// An error comes again with the next read.
	if f == Long {
		_, _ = rest.ReadString('\n')
		return rest
	}
	if start, _ := rest.Peek(len(byteOrderMark)); len(start) == 0 {
		return rest
	} else if string(start) == byteOrderMark {
		_, _ = rest.Discard(len(start))
	}
	return io.MultiReader(strings.NewReader("\n"), rest)
}

const byteOrderMark = "\ufeff"
