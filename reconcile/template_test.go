package reconcile

import (
	"slices"
	"strings"
	"testing"

	"github.com/crossfoot/crossfoot/table"
)

var districts = Options{Template: []Column{
	{Name: "District", Type: TextColumn}, {Name: "men", Heading: "Males 1921", Type: NumberColumn},
	{Name: "Females 1921", Type: NumberColumn}, {Name: "Houses", Type: NumberColumn},
}}

func TestFittingToATemplate(t *testing.T) {
	const body, fitted = "\n17 | 1912 | 1877 | 412\n4 | 1840 | 1931 | 377\n92 | 2010 | 1968 | 135", "District|men|Females 1921|Houses"
	for name, c := range map[string]struct {
		doc          *table.Document
		names, cells string
		fits         bool
	}{
		"misread letters":        {scan("Distriot | Males 1921 | Fernales 1921 | H0uses" + body), fitted, "", true},
		"split and stray words":  {scan("Dis trict | 1921 Males | Fem ales 1921 - | Houses" + body), fitted, "", true},
		"lost headings":          {scan(" | | Females 1921 | " + body), fitted, "", true},
		"a misread year":         {scan("District | Males 1931 | Females 1921 | Houses" + body), fitted, "0,1 does_not_fit_the_profile", true},
		"another year, typed":    {draw("District | Males 1931 | Females 1921 | Houses" + body), "District|Males 1931|Females 1921|Houses", "", false},
		"another order":          {scan("District | Females 1921 | Males 1921 | Houses" + body), "District|Females 1921|Males 1921|Houses", "", false},
		"other headings":         {scan("District | Horses | Cattle | Sheep" + body), "District|Horses|Cattle|Sheep", "", false},
		"words where figures go": {scan(" | | | \n17 | Aue | 5 | 6\n4 | Berg | 7 | 9"), "|||", "", false},
	} {
		t.Run(name, func(t *testing.T) {
			Document(c.doc, districts)
			Document(c.doc, districts)
			got := &c.doc.Tables[0]
			var names []string
			for _, column := range got.Columns {
				names = append(names, column.Name)
			}
			same(t, "names", strings.Join(names, "|"), c.names)
			same(t, "cells", flagged(got), c.cells)
			same(t, "fits", !slices.Contains(got.Flags, table.DoesNotFit), c.fits)
			if c.fits {
				same(t, "values", values(got), "1912 1877 412 1840 1931 377 2010 1968 135")
			}
		})
	}
}

func TestAPageOfASeriesWithNoTableIsFlagged(t *testing.T) {
	doc := &table.Document{Pages: []table.Page{{Page: 1, Outcome: table.PageNoTables}, {Page: 2, Outcome: table.PageBlank}}}
	Document(doc, districts)
	same(t, "flags", len(doc.Pages[0].Flags)+10*len(doc.Pages[1].Flags), 1)
	same(t, "status", doc.Status, table.NeedsReview)
}

func TestABlankColumnWithItsUnitStillFits(t *testing.T) {
	doc := scan("District | Males 1921 | Females 1921 | Houses\n | | | No.\n17 | 1912 | 1877 |\n4 | 1840 | 1931 |")
	Document(doc, districts)
	same(t, "name", doc.Tables[0].Columns[1].Name, "men")
}
