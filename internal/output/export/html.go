package export

import (
	"bufio"
	"fmt"
	"html"
	"io"
	"strings"

	"github.com/crossfoot/crossfoot/internal/print/plaintext"
	"github.com/crossfoot/crossfoot/table"
)

const htmlHead = `<!DOCTYPE html>
<html>
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>%[1]s</title>
<style>
body { font: 15px/1.4 system-ui, sans-serif; margin: 2em; }
table { border-collapse: collapse; margin-top: 2em; }
caption { font-weight: bold; text-align: left; padding-bottom: .4em; }
th, td { border: 1px solid #bbb; padding: .2em .6em; vertical-align: top; }
thead { background: #eee; }
.figure { text-align: right; font-variant-numeric: tabular-nums; white-space: nowrap; }
.total, .subtotal, .section { font-weight: bold; }
.flagged { background: #ffe699; outline: 2px dotted #7a5c00; outline-offset: -3px; }
.concerns { color: #a00; }
</style>
</head>
<body>
<h1>%[1]s</h1>
`

func (b book) writeHTML(w io.Writer) error {
	out := bufio.NewWriter(w)
	fmt.Fprintf(out, htmlHead, htmlLine(b.name))
	htmlList(out, "concerns", b.notes)
	if len(b.excerpts) == 0 {
		fmt.Fprintln(out, "<p>No table was found.</p>")
	}
	for _, s := range b.excerpts {
		b.htmlTable(out, s)
		fmt.Fprintf(out, "<p class=\"status\">Status: %s</p>\n", htmlLine(verdict(s.Table)))
		htmlList(out, "concerns", concerns(s.Table, fewCells))
		htmlList(out, "context", surroundings(s.Table))
	}
	fmt.Fprint(out, "</body>\n</html>\n")
	return out.Flush()
}

func (b book) htmlTable(out io.Writer, s excerpt) {
	fmt.Fprintf(out, "<table>\n<caption>%s</caption>\n", htmlLine(s.caption()))
	grid := s.Grid()
	rows := func(group string, from, to int) {
		if from == to {
			return
		}
		fmt.Fprintf(out, "<%s>\n", group)
		for row := from; row < to; row++ {
			b.htmlRow(out, s.Table, grid[row], row)
		}
		fmt.Fprintf(out, "</%s>\n", group)
	}
	head := s.HeaderRows
	// A span ends with its row group, so one that leaves the header needs a single group.
	for _, c := range s.Cells {
		if c.Row < s.HeaderRows && c.Row+c.RowSpan > s.HeaderRows {
			head = 0
		}
	}
	rows("thead", 0, head)
	rows("tbody", head, len(grid))
	fmt.Fprintln(out, "</table>")
}

func (b book) htmlRow(out io.Writer, t *table.Table, cells []*table.Cell, row int) {
	tag := "td"
	if row < t.HeaderRows {
		tag = "th"
	}
	fmt.Fprintf(out, `<tr class="%s">`, htmlLine(string(t.Rows[row].Kind)))
	for col, c := range cells {
		switch {
		case c == nil:
			fmt.Fprintf(out, "<%s></%[1]s>", tag)
		case c.Row == row && c.Col == col:
			text := strings.ReplaceAll(html.EscapeString(plaintext.Visible(b.joiner.Text(c))), "\n", "<br>")
			fmt.Fprintf(out, "<%s%s>%s</%[1]s>", tag, htmlAttributes(c, t.Rows[row].Indent), text)
		}
	}
	fmt.Fprintln(out, "</tr>")
}

func htmlAttributes(c *table.Cell, indent int) string {
	var attributes string
	var classes []string
	if c.RowSpan > 1 {
		attributes += fmt.Sprintf(` rowspan="%d"`, c.RowSpan)
	}
	if c.ColSpan > 1 {
		attributes += fmt.Sprintf(` colspan="%d"`, c.ColSpan)
	}
	if c.Col == 0 && indent > 0 {
		attributes += fmt.Sprintf(` style="padding-left: %d.6em"`, indent)
	}
	if c.Value != "" {
		attributes += ` data-value="` + htmlLine(c.Value) + `"`
		classes = append(classes, "figure")
	}
	if len(c.Flags) > 0 {
		attributes += ` title="` + htmlLine(doubt(c)) + `"`
		classes = append(classes, "flagged")
	}
	if len(classes) > 0 {
		attributes += ` class="` + strings.Join(classes, " ") + `"`
	}
	return attributes
}

func htmlList(out io.Writer, class string, items []string) {
	if len(items) == 0 {
		return
	}
	fmt.Fprintf(out, "<ul class=\"%s\">\n", class)
	for _, item := range items {
		fmt.Fprintf(out, "<li>%s</li>\n", htmlLine(item))
	}
	fmt.Fprintln(out, "</ul>")
}

func htmlLine(text string) string { return html.EscapeString(plaintext.Line(text)) }
