package reconcile

import (
	"strings"
	"testing"

	"github.com/crossfoot/crossfoot/table"
)

func TestTheCureComesFirstInTheTablesFormat(t *testing.T) {
	german := strings.NewReplacer(",", ".", ".", ",").Replace(statement)
	for _, c := range []struct{ picture, right, read string }{
		{statement, "2,310.55", "310.55"},
		{german, "2.310,55", "310,55"},
	} {
		doc := scan(strings.Replace(c.picture, c.right, c.read, 1))
		cell := doubt(doc, 6, 3, "31055")
		for range 2 {
			run(doc)
			same(t, "text", cell.Text, c.read)
			same(t, "suggestions", strings.Join(cell.Suggestions, " "), c.right+" 31055")
			same(t, "worked out", cell.WorkedOut, true)
		}
		cell.Text, cell.Review = c.right, &table.Review{Verdict: table.Corrected, Was: c.read}
		same(t, "status once typed", run(doc).Status, table.Reviewed)
		same(t, "still offered", cell.WorkedOut, false)
	}
}

func TestATypedFigureCanBeASuspect(t *testing.T) {
	doc := scan(strings.Replace(bothWays, "816", "861", 1))
	cellAt(doc, 2, 1).Review = &table.Review{Verdict: table.Corrected, Was: "8l6"}
	for _, c := range run(doc).Checks {
		if c.Status == table.Failed {
			same(t, "first suspect", c.Suspects[0], table.Position{Row: 2, Col: 1})
		}
	}
	same(t, "cure", strings.Join(cellAt(doc, 2, 1).Suggestions, " "), "816")
}
