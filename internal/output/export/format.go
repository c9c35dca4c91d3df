package export

import (
	"bytes"
	"slices"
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
	{XLSX, ".xlsx", "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet", false},
	{HTML, ".html", "text/html; charset=utf-8", false},
	{Markdown, ".md", "text/markdown; charset=utf-8", true},
	{Records, ".records.json", "application/json", true},
	{Report, ".report.html", "text/html; charset=utf-8", false},
}

// allFormats lists every format.
func allFormats() []Format {
	all := make([]Format, len(formats))
	for i, t := range formats {
		all[i] = t.format
	}
	return all
}

// ParseFormat takes a format's name in any case.
func ParseFormat(name string) (Format, error) {
	format := Format(strings.ToLower(strings.TrimSpace(name)))
	if format == "markdown" {
		format = Markdown
	}
	if !slices.Contains(allFormats(), format) {
		return "", fault.New(fault.BadOption, "there is no format %q; use table, json, csv, xlsx, html, md, records or report", name)
	}
	return format, nil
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
func (f Format) Following(result []byte) []byte {
	if f == JSON || f == Records {
		return result
	}
	return append([]byte("\n"), bytes.TrimPrefix(result, []byte(byteOrderMark))...)
}

const byteOrderMark = "\ufeff"
