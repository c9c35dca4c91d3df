package reconcile

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"github.com/crossfoot/crossfoot/page"
	"github.com/crossfoot/crossfoot/table"
)

const oneWay = "Port | Tonnes\nAber | 4,118\nBrest | 3,271\nCork | 1,605\nTotal | 8,994"

func TestExactCheckClearsDoubt(t *testing.T) {
	doc := scan(oneWay)
	cell := doubt(doc, 2, 1, "8,271")
	doubt(doc, 2, 0, "Brost")
	same(t, "flags", flagged(run(doc)), "2,0 readers_disagree")
	same(t, "confident", cell.Confidence > 0.98, true)
}

func TestRoundedCheckClearsNothing(t *testing.T) {
	doc := scan(strings.Replace(oneWay, "8,994", "8,995", 1))
	doubt(doc, 2, 1, "8,271")
	same(t, "flags", flagged(run(doc)), "2,1 readers_disagree")
}

func TestMeanClearsOnlyLeadingDigits(t *testing.T) {
	doc := scan(barometer)
	doubt(doc, 1, 1, "9·371")
	doubt(doc, 2, 2, "0·244")
	same(t, "flags", flagged(run(doc)), "2,2 readers_disagree")
}

func TestRepairNeedsASecondCheckToGoUnflagged(t *testing.T) {
	doc := scan(strings.Replace(oneWay, "3,271", "8,271", 1))
	cell := doubt(doc, 2, 1, "6,271", "3,271")
	same(t, "one check", flagged(run(doc)), "2,1 repaired; 2,1 readers_disagree")
	same(t, "cell", [3]string{cell.Text, cell.Value, cell.ReadAs}, [3]string{"3,271", "3271", "8,271"})

	doc = scan(strings.Replace(bothWays, "816", "316", 1))
	cell = doubt(doc, 2, 1, "816")
	same(t, "two checks", run(doc).Status, table.Verified)
	same(t, "read as", cell.ReadAs, "316")
}

func TestRepairsGarbledFigure(t *testing.T) {
	doc := scan(strings.Replace(oneWay, "Cork | 1,605", "Cork | 1,6O0\nDerry | 5", 1))
	cell := cellAt(doc, 3, 1)
	cell.Suggestions = []string{"1,690", "1,600"}
	same(t, "flags", flagged(run(doc)), "3,1 repaired")
	same(t, "value", cell.Value, "1600")
	cell.Text, cell.RepairedFrom, cell.Suggestions = "1,6O0", "", []string{"1,690"}
	same(t, "with no fitting reading", flagged(run(doc)), "3,1 breaks_pattern")
	same(t, "checks", tally(&doc.Tables[0]), "")
}

func TestPlainlyPrintedFaultStays(t *testing.T) {
	doc := scan(strings.Replace(bothWays, "816", "316", 1))
	cell := cellAt(doc, 2, 1)
	cell.Suggestions = []string{"816"}
	same(t, "flags", flagged(run(doc)), "2,1 check_failed")
	same(t, "text", cell.Text, "316")
}

func TestTwoPossibleRepairsMakeNone(t *testing.T) {
	doc := scan(strings.Replace(oneWay, "8,994", "8,999", 1))
	doubt(doc, 1, 1, "4,123")
	doubt(doc, 2, 1, "3,276")
	got := run(doc)
	same(t, "checks", tally(got), "1 failed column_total")
	same(t, "values", values(got), "4118 3271 1605 8999")
}

func TestReviewBelow(t *testing.T) {
	doc := scan("Port | Tonnes\nAber | 4,118")
	cellAt(doc, 1, 1).ReadConfidence = 0.85
	same(t, "default", flagged(run(doc)), "1,1 low_confidence")
	Document(doc, Options{ReviewBelow: new(0.8)})
	same(t, "lowered", flagged(&doc.Tables[0]), "")
	doubt(doc, 1, 0)
	cellAt(doc, 1, 1).Doubts = []page.Doubt{page.Unreadable}
	Document(doc, Options{ReviewBelow: new(0.5)})
	same(t, "lowered past a doubt", flagged(&doc.Tables[0]), "1,1 unreadable")
}

func TestOneFlagForAHopelessTable(t *testing.T) {
	doc := scan("A | B" + strings.Repeat("\nx | y", 30))
	for row := 1; row <= 30; row++ {
		doubt(doc, row, 0)
		doubt(doc, row, 1)
	}
	got := run(doc)
	same(t, "cells", flagged(got), "")
	same(t, "table", slices.Equal(got.Flags, []table.Flag{table.MostlyInDoubt}), true)
}

func TestSecondRunChangesNothing(t *testing.T) {
	doc := scan(strings.Replace(invoice, "77.56", "77.58", 1))
	doubt(doc, 2, 4, "71.58", "77.56")
	doubt(doc, 1, 1, "Ripe")
	first, _ := json.Marshal(run(doc))
	second, _ := json.Marshal(run(doc))
	same(t, "result", string(second), string(first))
}

func TestCorrectionAndAcceptance(t *testing.T) {
	doc := scan(strings.Replace(bothWays, "816", "316", 1))
	got := run(doc)
	for i, c := range got.Checks {
		if c.Status == table.Failed {
			got.Checks[i].Status = table.Accepted
		}
	}
	same(t, "accepted", run(doc).Status, table.Reviewed)

	cell := cellAt(doc, 2, 1)
	cell.Text, cell.Review = "916", &table.Review{Verdict: table.Corrected, Was: "316"}
	same(t, "another difference is not accepted", run(doc).Status, table.NeedsReview)
	same(t, "flags on a settled cell", len(cell.Flags), 0)
	cell.Text = "816"
	same(t, "corrected", tally(run(doc)), "3 column_total, 4 row_total")
	cell.Review.Verdict = table.Illegible
	same(t, "illegible", tally(run(doc)), "2 column_total, 3 row_total")
	same(t, "status", doc.Status, table.Reviewed)
}

func TestFixedRows(t *testing.T) {
	doc := draw("Port | Tonnes\nAber | 4,118\nBrest | 3,271\nCoast | 9,000")
	same(t, "unfixed", tally(run(doc)), "")
	doc.Tables[0].Rows[3] = table.Row{Kind: table.Total, Fixed: true}
	same(t, "fixed as a total", tally(run(doc)), "1 failed column_total")

	doc = draw(oneWay)
	doc.Tables[0].Rows[4].Fixed = true
	same(t, "fixed as data", tally(run(doc)), "")
}

func TestSettledFlags(t *testing.T) {
	doc := draw(oneWay)
	doc.Tables[0].Doubts, doc.Pages[0].Doubts = []page.Doubt{page.StrayText}, []page.Doubt{page.DamagedPage}
	run(doc)
	doc.Tables[0].Settled = doc.Tables[0].Flags
	same(t, "page still open", run(doc).Status, table.NeedsReview)
	doc.Pages[0].Settled = doc.Pages[0].Flags
	same(t, "all settled", run(doc).Status, table.Reviewed)
}

func TestColumnPatternOnAScan(t *testing.T) {
	const column = "Port | Depth\nAber | 41.8\nBrest | 32.7\nCork | 16.5\nDerry | 20.4\nElie | "
	for text, want := range map[string]string{"9 .7": "", "†": "", "1.25": "", "06": "5,1 breaks_pattern", "13 02936": "5,1 breaks_pattern", "97": "5,1 breaks_pattern", "97\nTotal | 208.5": ""} {
		doc := scan(column + text)
		cellAt(doc, 5, 1).ReadConfidence = 0.99
		same(t, text, flagged(run(doc)), want)
	}
}

func TestUnitRowIsNoMisfit(t *testing.T) {
	same(t, "flags", flagged(run(scan("Port | Depth\n | %\nAber | 41.8\nBrest | 32.7\nCork | 16.5\nDerry | 20.4"))), "")
}

func TestCheckDoesNotVouchForAFootnoteMark(t *testing.T) {
	doc := scan(strings.Replace(oneWay, "3,271", "3,271*", 1))
	doubt(doc, 2, 1)
	same(t, "flags", flagged(run(doc)), "2,1 readers_disagree")
}

func TestTotalStandsForFiguresThatNoMisreadingExplains(t *testing.T) {
	same(t, "flags", flagged(run(scan(strings.Replace(oneWay, "8,994", "8,620", 1)))), "4,1 check_failed")
}

func TestMeansRepairALeadingDigit(t *testing.T) {
	doc := scan(strings.Replace(barometer, "0·012", "6·012", 1))
	same(t, "mean as printed", strings.Contains(failures(run(doc)), "is -"), false)
	cell := doubt(doc, 1, 3, "0·012", "-0·012")
	same(t, "failures", failures(run(doc)), "")
	same(t, "text", cell.Text, "0·012")
}

func TestLoneMinusOrNoughtBeforeAScannedCount(t *testing.T) {
	column := "Port | Ships" + strings.Repeat("\nAber | 41\nBrest | 7\nCork | 165", 3) + "\nElie | "
	for text, want := range map[string]string{"-13": "10,1 breaks_pattern", "03": "10,1 breaks_pattern", "13": ""} {
		doc := scan(column + text)
		c := cellAt(doc, 10, 1)
		c.ReadConfidence, c.Suggestions = 0.98, []string{strings.TrimPrefix(text, "-")}
		same(t, text, flagged(run(doc)), want)
	}
}

func TestOneMisreadMarkDoesNotMakeRatesWhole(t *testing.T) {
	got := run(scan("A | Count | Rate | Share\nw | 97 | 1.250 | 0.5\nx | 363 | 1.375 | 0.25\ny | 1,726 | 1.410 | 0.75\nz | 2.480 | 1,425 | 0.5"))
	same(t, "the first rate", strings.Fields(values(got))[1], "1.250")
}
