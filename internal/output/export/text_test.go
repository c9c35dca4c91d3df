package export

import (
	"encoding/csv"
	"slices"
	"strings"
	"testing"

	"golang.org/x/net/html"

	"github.com/crossfoot/crossfoot/internal/testkit/sample"
)

func readCSV(t *testing.T, text string, comma rune) [][]string {
	t.Helper()
	reader := csv.NewReader(strings.NewReader(text))
	reader.Comma, reader.FieldsPerRecord = comma, -1
	lines, err := reader.ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	return lines
}

func TestCSVReadsBack(t *testing.T) {
	doc := sample.Document("a.pdf", stock())
	equal(t, readCSV(t, written(t, doc, CSV, Options{}), ','), [][]string{
		{"Depot", "Item", "Stock: Value", "Stock: Share", "Counted"},
		{"Food", "Food", "Food", "Food", "Food"},
		{"North", "Refrigerants", "1200.50", "12.5", "2024-02-29"},
		{"North", "007", "-300.00", "", "1850-01-02"},
		{"Total", "", "900.50", "12.5", ""},
	})
	opts := Options{AsPrinted: true, DataOnly: true, SourceColumns: true, FlagsColumn: true, Delimiter: "tab", BOM: true}
	equal(t, readCSV(t, written(t, doc, CSV, opts), '\t'), [][]string{
		{"\ufeffDepot", "Item", "Stock: Value", "Stock: Share", "Counted", "source_file", "source_page", "flags"},
		{"North", "Refrigerants", "£1,200.50", "12.5%", "2024-02-29", "a.pdf", "1", ""},
		{"North", "007", "£(300.00)", "–", "1850-01-02", "a.pdf", "1", "Stock: Value: It was read in two different ways."},
	})
}

func TestCSV(t *testing.T) {
	weights := sample.Table("Part | Weight\n=\nnut | 2")
	weights.Columns[1].Unit = "kg"
	equal(t, written(t, sample.Document("a.pdf", weights, sample.Table("x | 1")), CSV, Options{}),
		"# a.pdf: Table 1 (page 1)\nPart,Weight (kg)\nnut,2\n\n# a.pdf: Table 2 (page 1)\ncolumn 0,column 1\nx,1\n")
	equal(t, written(t, sample.Document("a.pdf", sample.Table("Fee\n=\n£10\n€10")), CSV, Options{}),
		"Fee,Fee (currency)\n10,£\n10,€\n")
	equal(t, written(t, sample.Document("a.pdf", sample.Table("Group | N\n=\n[subtotal]A | 3\n^ | 1\n^ | 2")), CSV, Options{DataOnly: true}),
		"Group,N\nA,1\nA,2\n")
}

func TestCSVHoldsNoFormula(t *testing.T) {
	var firsts []string
	for _, line := range readCSV(t, written(t, hostile(), CSV, Options{}), ',') {
		firsts = append(firsts, line[0])
	}
	equal(t, firsts, []string{"'=1+2", "'@SUM(A1)", "'-2+3", "'+cmd"})
	for _, figure := range []string{"-1,234.50", "+3.5%", "-", "--", "-1 234,50 €"} {
		equal(t, inert(figure), figure)
	}
}

// readHTML gives each cell as its text and attributes, and the names of all elements.
func readHTML(t *testing.T, text string) (cells, elements []string) {
	t.Helper()
	root, err := html.Parse(strings.NewReader(text))
	if err != nil {
		t.Fatal(err)
	}
	for node := range root.Descendants() {
		if node.Type != html.ElementNode {
			continue
		}
		if elements = append(elements, node.Data); (node.Data == "td" || node.Data == "th") && node.FirstChild != nil {
			cell := node.Parent.Parent.Data + " " + node.FirstChild.Data
			for _, attribute := range node.Attr {
				cell += " " + attribute.Key + "=" + attribute.Val
			}
			cells = append(cells, cell)
		}
	}
	return cells, elements
}

func TestHTMLReadsBack(t *testing.T) {
	cells, _ := readHTML(t, written(t, sample.Document("a.pdf", stock()), HTML, Options{}))
	equal(t, cells[:14], []string{
		"thead Depot rowspan=2", "thead Item rowspan=2", "thead Stock colspan=2", "thead Counted rowspan=2", "thead Value", "thead Share",
		"tbody Food colspan=5",
		"tbody North rowspan=2", "tbody Refrigerants", "tbody £1,200.50 data-value=1200.50 class=figure", "tbody 12.5% data-value=12.5 class=figure", "tbody 2024-02-29",
		"tbody 007", "tbody £(300.00) data-value=-300.00 title=It was read in two different ways. class=figure flagged",
	})
}

func TestHTMLHoldsNoMarkup(t *testing.T) {
	cells, elements := readHTML(t, written(t, hostile(), HTML, Options{}))
	equal(t, cells[3], "tbody <script>alert(1)</script>")
	for _, name := range []string{"script", "img", "b", "i", "u"} {
		equal(t, slices.Contains(elements, name), false)
	}
}

func TestMarkdownReadsBack(t *testing.T) {
	out := written(t, sample.Document("a.pdf", stock()), Markdown, Options{})
	var rows [][]string
	for line := range strings.SplitSeq(out, "\n") {
		if inner, ok := strings.CutPrefix(line, "| "); ok {
			rows = append(rows, strings.Split(strings.TrimSuffix(inner, " |"), " | "))
		}
	}
	equal(t, rows, [][]string{
		{"Depot", "Item", "Stock: Value", "Stock: Share", "Counted"},
		{"---", "---", "---:", "---:", "---"},
		{"Food", "Food", "Food", "Food", "Food"},
		{"North", "Refrigerants", "£1,200.50", "12.5%", "2024-02-29"},
		{"North", "007", "£(300.00)", "–", "1850-01-02"},
		{"Total", "", "£900.50", "12.5%", ""},
	})
	contains(t, out, "needs review", `row 4, page 1, Stock: Value is "£(300.00)"`)
}

func TestMarkdownHoldsNoMarkup(t *testing.T) {
	out := written(t, hostile(), Markdown, Options{})
	equal(t, strings.Contains(out, "<"), false)
	contains(t, out, `\[a\](http\://b) \*c\* \`+"`d", `- 1\. &lt;i&gt;note`)
	equal(t, markdownText("a|b\n• c"), `a\|b<br>• c`)
}

func TestTerminalReadsBack(t *testing.T) {
	out := written(t, sample.Document("a.pdf", stock()), Table, Options{})
	contains(t, strings.Join(strings.Fields(out), " "),
		"a.pdf: Table 1: Stock take (page 1)",
		"│ North │ Refrigerants │ £1,200.50 │ 12.5% │ 2024-02-29 │ │ │ 007 │ ? £(300.00) │ – │ 1850-01-02 │",
		"needs review: 1 of 1 check passed", "✓ Value adds up to 900.50", "✗ row 4, page 1")
}
