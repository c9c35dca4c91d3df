package export

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"github.com/crossfoot/crossfoot/internal/testkit/sample"
	"github.com/crossfoot/crossfoot/table"
)

func opened(t *testing.T, doc *table.Document) *excelize.File {
	t.Helper()
	file := must(excelize.OpenReader(strings.NewReader(written(t, doc, XLSX, Options{}))))
	t.Cleanup(func() { _ = file.Close() })
	return file
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func TestXLSXReadsBack(t *testing.T) {
	const tab = "Table 1"
	file := opened(t, sample.Document("a.pdf", stock(), sample.Table("12345678901234567.89 | 0.10")))
	equal(t, file.GetSheetList(), []string{tab, "Table 2", "Checks"})
	equal(t, must(file.GetRows(tab))[3:5], [][]string{
		{"North", "Refrigerants", "£1,200.50", "12.5%", "2024-02-29"},
		{"", "007", "-£300.00", "–", "1850-01-02"},
	})
	equal(t, must(file.GetRows(tab, excelize.Options{RawCellValue: true}))[3][2:], []string{"1200.5", "12.5", "45351"})
	equal(t, must(file.GetCellType(tab, "C4")), excelize.CellTypeUnset)
	equal(t, must(file.GetCellType(tab, "B5")), excelize.CellTypeSharedString)
	equal(t, must(file.GetRows("Table 2")), [][]string{{"12345678901234567.89", "0.10"}})

	var merged []string
	for _, span := range must(file.GetMergeCells(tab)) {
		merged = append(merged, span[0])
	}
	slices.Sort(merged)
	equal(t, merged, []string{"A1:A2", "A3:E3", "A4:A5", "B1:B2", "C1:D1", "E1:E2"})
	panes := must(file.GetPanes(tab))
	equal(t, panes.Freeze && panes.YSplit == 2, true)

	comments := must(file.GetComments(tab))
	equal(t, len(comments), 1)
	equal(t, comments[0].Cell+" "+comments[0].Text, "C5 It was read in two different ways.")
	fill := file.Styles.Fills.Fill[*file.Styles.CellXfs.Xf[must(file.GetCellStyle(tab, "C5"))].FillID]
	equal(t, fill.PatternFill.FgColor.RGB, "FF"+flaggedColour)
	equal(t, must(file.GetStyle(must(file.GetCellStyle(tab, "D5")))).Alignment.Horizontal, "right")

	contains(t, fmt.Sprint(must(file.GetRows("Checks"))),
		"Table 1 column total passed C6  900.50 900.50  Value adds up to 900.50", "Table 1 flagged cell needs review C5")
}

func TestXLSXTellsWhatAPersonChanged(t *testing.T) {
	corrected := sample.Table("Plums | 967.15")
	corrected.Cells[1].Review = &table.Review{Verdict: table.Corrected, Was: "907.15", By: "Ada"}
	comment := must(opened(t, sample.Document("a.pdf", corrected)).GetComments("Table 1"))[0]
	equal(t, comment.Cell+" "+comment.Text, `B1 Changed by Ada. It was read as "907.15".`)
}

func TestXLSXKeepsTextThatLooksLikeAnEscape(t *testing.T) {
	texts := []string{"a_x000D_b", "_x005F_", "_x0041_x0042_", "snake_case & <b>"}
	equal(t, must(opened(t, sample.Document("a.pdf", sample.Table(strings.Join(texts, "|")))).GetRows("Table 1"))[0], texts)
}

func TestXLSXCutsNoTextInSilence(t *testing.T) {
	long := strings.Repeat("𝄞abc", 14000)
	file := opened(t, sample.Document("a.pdf", sample.Table(long+" | 1")))
	got, marked := strings.CutSuffix(must(file.GetCellValue("Table 1", "A1")), goesOn)
	for _, row := range must(file.GetRows(summaryTab)) {
		if row[1] == "rest of a text" && row[3] == "A1" {
			got += row[messageColumn]
		}
	}
	equal(t, marked && got == long, true)
}

func TestRangesJoinNeighbours(t *testing.T) {
	equal(t, ranges([]table.Position{{Row: 1, Col: 1}, {Row: 2, Col: 1}, {Row: 3, Col: 1}, {Row: 5, Col: 1}, {Row: 7, Col: 0}, {Row: 7, Col: 1}}), "B2:B4, B6, A8:B8")
}

func TestXLSXHoldsNoFormula(t *testing.T) {
	file := opened(t, hostile())
	for at, want := range map[string]string{"A1": "=1+2", "A2": "@SUM(A1)", "A3": "-2+3"} {
		equal(t, must(file.GetCellValue("Table 1", at)), want)
		equal(t, must(file.GetCellFormula("Table 1", at)), "")
	}
}

func TestXLSXWithoutTablesSaysSo(t *testing.T) {
	contains(t, fmt.Sprint(must(opened(t, sample.Document("a.pdf")).GetRows("Checks"))), "No table was found.")
}

// BenchmarkWrite writes 10,000 rows of 6 cells, with a flag in every tenth row.
func BenchmarkWrite(b *testing.B) {
	row := "2024-01-02 | Card pay-⏎ment | 1,234.50 | 17.25 | 99,000.00 | 8"
	doc := sample.Document("a.pdf", sample.Table("A|B|C|D|E|F\n=\n"+strings.Repeat(strings.Repeat(row+"\n", 9)+row+"?\n", 1000)))
	for _, format := range []Format{JSON, CSV, XLSX, HTML, Markdown, Table} {
		b.Run(string(format), func(b *testing.B) {
			for b.Loop() {
				written(b, doc, format, Options{})
			}
		})
	}
}
