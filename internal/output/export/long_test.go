package export

import (
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/crossfoot/crossfoot/internal/fault"
	"github.com/crossfoot/crossfoot/internal/testkit/sample"
	"github.com/crossfoot/crossfoot/page"
	"github.com/crossfoot/crossfoot/table"
)

// longFields gives the named fields of each line, with a bar between them.
func longFields(t *testing.T, text, names string) (lines []string) {
	all := readCSV(t, text, ',')
	equal(t, all[0], longHeader)
	for _, line := range all[1:] {
		equal(t, len(line), len(longHeader))
		var picked []string
		for name := range strings.FieldsSeq(names) {
			picked = append(picked, line[slices.Index(longHeader, name)])
		}
		lines = append(lines, strings.Join(picked, "|"))
	}
	return lines
}

func TestLongHasALineAFigure(t *testing.T) {
	counted := stock()
	grid := counted.Grid()
	counted.Scale, grid[3][2].Covered, grid[3][2].BBox = "in thousands", true, page.Box{X0: 1.5, Top: 2, X1: 3, Bottom: 4}
	grid[3][3].Review, grid[4][1].Flags = &table.Review{Verdict: table.Confirmed, By: "=Ada"}, []table.Flag{table.LowConfidence}
	out := written(t, sample.Document("a.pdf", counted), Long, Options{})
	equal(t, longFields(t, out, "section row_kind label_1 label_2 label_3 heading_1 heading_2 text value unit covered flags reviewed_by"), []string{
		"Food|data|North|Refrigerants|2024-02-29|Stock|Value|£1,200.50|1200.50|£|1||",
		"Food|data|North|Refrigerants|2024-02-29|Stock|Share|12.5%|12.5|%|0||'=Ada",
		"Food|data|North|007|1850-01-02|Stock|Value|£(300.00)|-300.00|£|0|readers_disagree label:low_confidence|",
		"Food|data|North|007|1850-01-02|Stock|Share|–|||0|label:low_confidence|",
		"Food|total|Total|||Stock|Value|£900.50|900.50|£|0||",
		"Food|total|Total|||Stock|Share|12.5%|12.5|%|0||",
	})
	equal(t, longFields(t, out, "file page table title scale confidence x0 top x1 bottom")[0], "a.pdf|1|1|Stock take|in thousands|1|1.5|2|3|4")
}

func TestLongNestsSectionsAndLosesNothingInSilence(t *testing.T) {
	balance := sample.Table(`Item | Sum | By hand
		=
		[section]Assets | < | <
		[section]Current | < | <
		Cash | 1 | ?
		[subtotal]Total | 1 |
		[section]Fixed | < | <
		Land | 2 |
		[subtotal]Total | 2 |
		[subtotal]All assets | 3 |
		[total]All | 3 |`)
	doc := sample.Document("a.pdf", balance, sample.Table("Age | Men\n=\n5 | 70"))
	doc.Pages = append(doc.Pages, table.Page{Page: 2, Outcome: table.PageFailed})
	equal(t, longFields(t, written(t, doc, Long, Options{}), "section label_1 value flags"), []string{
		"|||page:failed", "Assets | Current|Cash|1|", "Assets | Current|Cash||readers_disagree", "Assets | Current|Total|1|",
		"Assets | Fixed|Land|2|", "Assets | Fixed|Total|2|", "Assets|All assets|3|", "|All|3|", "|5|5|", "|5|70|",
	})
}

func TestCombinedLongIsWrittenAsItComes(t *testing.T) {
	var out strings.Builder
	c := must(Combine(&out, Long, Options{}))
	for i, doc := range []*table.Document{bankStatement("jan", "1", january), bankStatement("mar", "1", march)} {
		equal(t, c.Add(doc), nil)
		equal(t, len(longFields(t, out.String(), "file")), []int{5, 9}[i])
	}
	equal(t, len(must(c.Close())) == 1 && c.views == nil, true)
}

func TestCombineMatchesHeadingsThatDifferByAMisreadLetter(t *testing.T) {
	tables := func(scanned bool, headings ...string) string {
		var docs []*table.Document
		for i, heading := range headings {
			found := sample.Table("Name | " + heading + "\n=\nAda | 1")
			found.Cells[1].Scanned = scanned
			docs = append(docs, sample.Document(strconv.Itoa(i), found))
		}
		var out strings.Builder
		must(writeCombined(&out, docs, nil, CSV, Options{}))
		return strings.Join(regexp.MustCompile(`(?m)^Name,[^,]*`).FindAllString(out.String(), -1), " ")
	}
	equal(t, tables(true, "Amonnt", "Amount", "Arnount", "Amount", "Amoxnt", "Amunt"), "Name,Amount")
	equal(t, tables(true, "Tota1 1921", "Total 1921", "Total l921", "Total 1921"), "Name,Total 1921")
	equal(t, tables(false, "Balance", "Balanoe"), "Name,Balance")
	for _, pair := range [][]string{{"Jan", "Jun"}, {"Class A", "Class B"}, {"Total 1921", "Total 1931"}, {"Junio", "Julio"}, {"Males", "Females"}, {"Type I", "Type II"}, {"Item1", "Item2"}} {
		equal(t, tables(true, pair...), "Name,"+pair[0]+" Name,"+pair[1])
	}
	equal(t, tables(false, "Batch", "Match"), "Name,Batch Name,Match")
}

func TestAPanicOfAnExportIsThatDocumentsFault(t *testing.T) {
	broken := sample.Table("A | B\n=\n1 | 2")
	broken.Cells[3].Col = 7
	_, err := Write(t.Context(), io.Discard, sample.Document("a.pdf", broken), CSV, Options{}, nil)
	equal(t, fault.KindOf(err), fault.Unsupported)
}

func TestCombinedLongGivesAMisreadHeadingOneColumn(t *testing.T) {
	var docs []*table.Document
	for i, heading := range []string{"Amonnt", "Amount", "Weight", "Amount", "Arnount"} {
		found := sample.Table("Name | " + heading + "\n=\nAda | 1")
		found.Cells[1].Scanned = true
		docs = append(docs, sample.Document(strconv.Itoa(i), found))
	}
	var out strings.Builder
	must(writeCombined(&out, docs, nil, Long, Options{}))
	equal(t, longFields(t, out.String(), "column"), []string{"Amount", "Amount", "Weight", "Amount", "Amount"})
	equal(t, longFields(t, out.String(), "heading_1"), []string{"Amonnt", "Amount", "Weight", "Amount", "Arnount"})
}

func TestScannedPagesAreAlikeByAllTheirHeadings(t *testing.T) {
	const first = "Parish | Persons over six | Males who can read | Females who can read | Houses"
	for second, want := range map[string]int{
		"0arlsb | Persons ov er six | Males who can | Fernales whocan read | Houses":       1,
		"Parish | Persons over ten | Males who can read | Females who can read | Houses":   2,
		"Parish | Persons over six | Males who can write | Females who can write | Houses": 2,
		"Parish | Persons over six | Males who can read | Females who can read | Cattle":   2,
	} {
		var docs []*table.Document
		for i, header := range []string{first, second} {
			found := sample.Table(header + "\n=\nAda | 1 | 2 | 3 | 4")
			for col := range found.Columns {
				found.Cells[col].Scanned = true
			}
			found.Cells[0].Flags = []table.Flag{table.Flag("damaged_print")}
			docs = append(docs, sample.Document(strconv.Itoa(i), found))
		}
		var out strings.Builder
		must(writeCombined(&out, docs, nil, CSV, Options{}))
		if got := strings.Count(out.String(), "source_file"); got != want {
			t.Errorf("%s: got %d tables, want %d", second, got, want)
		}
	}
}
