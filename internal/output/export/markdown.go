package export

import (
	"bufio"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"

	"github.com/crossfoot/crossfoot/internal/print/plaintext"
	"github.com/crossfoot/crossfoot/table"
)

func (b book) writeMarkdown(w io.Writer) error {
	out := bufio.NewWriter(w)
	fmt.Fprintf(out, "# %s\n", markdownText(b.name))
	markdownList(out, b.notes)
	if len(b.excerpts) == 0 {
		fmt.Fprint(out, "\nNo table was found.\n")
	}
	for _, s := range b.excerpts {
		fmt.Fprintf(out, "\n## %s\n\n", markdownText(s.caption()))
		b.markdownTable(out, s.Table)
		fmt.Fprintf(out, "\n**Status:** %s\n", verdict(s.Table))
		markdownList(out, slices.Concat(concerns(s.Table, math.MaxInt), surroundings(s.Table)))
	}
	return out.Flush()
}

func (b book) markdownTable(out io.Writer, t *table.Table) {
	line := func(texts []string) {
		for col, text := range texts {
			texts[col] = markdownText(text)
		}
		fmt.Fprintf(out, "| %s |\n", strings.Join(texts, " | "))
	}
	line(headerLine(t))
	texts := make([]string, len(t.Columns))
	for col, figures := range plaintext.FigureColumns(t) {
		if texts[col] = "---"; figures {
			texts[col] = "---:"
		}
	}
	line(texts)
	for _, row := range t.Grid()[t.HeaderRows:] {
		for col, c := range row {
			texts[col] = b.joiner.Text(c)
		}
		line(texts)
	}
}

func markdownList(out io.Writer, items []string) {
	if len(items) > 0 {
		fmt.Fprintln(out)
	}
	for _, item := range items {
		// At the start of an item, a mark or a number would begin another list.
		text := markdownText(strings.TrimSpace(item))
		rest := strings.TrimLeft(text, "0123456789")
		if strings.IndexAny(rest, "-+.)") == 0 {
			text = text[:len(text)-len(rest)] + `\` + rest
		}
		fmt.Fprintf(out, "- %s\n", text)
	}
}

// markdownEscapes also breaks up what GitHub would make a link of.
var markdownEscapes = strings.NewReplacer(
	`\`, `\\`, "`", "\\`", "*", `\*`, "_", `\_`, "[", `\[`, "]", `\]`, "|", `\|`, "~", `\~`, "#", `\#`, "$", `\$`,
	"<", "&lt;", ">", "&gt;", "&", "&amp;", "://", `\://`, "www.", `www\.`, "\n", "<br>",
)

func markdownText(text string) string { return markdownEscapes.Replace(plaintext.Visible(text)) }
