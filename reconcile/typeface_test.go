package reconcile

import (
	"strings"
	"testing"

	"github.com/crossfoot/crossfoot/table"
)

// italic scans a table in which each character of misread stands for a 3 that was read as an 8.
// Those share one shape, and every other digit has the shape of its kind.
func italic(picture string) *table.Document {
	const misread, itsShape = 'z', 20
	doc := scan(picture)
	for i := range doc.Tables[0].Cells {
		c := &doc.Tables[0].Cells[i]
		if c.Row == 0 || c.Col == 0 {
			continue
		}
		c.Shapes = new([]int)
		for _, char := range c.Text {
			switch {
			case char == misread:
				*c.Shapes = append(*c.Shapes, itsShape)
			case isDigit(char):
				*c.Shapes = append(*c.Shapes, int(char-'0')+1)
			default:
				*c.Shapes = append(*c.Shapes, 0)
			}
		}
		if right := strings.Replace(c.Text, string(misread), "3", 1); right != c.Text {
			c.Text, c.Suggestions = strings.ReplaceAll(c.Text, string(misread), "8"), []string{right}
		}
	}
	return doc
}

func correct(c *table.Cell, text string) {
	c.Review, c.Text = &table.Review{Verdict: table.Corrected, Was: c.Text}, text
}

const noSums = `
	Port  | Ships | Crews
	Aber  | 1z4   | 781
	Brest | 57z   | 920
	Cork  | z06   | 418`

func TestACorrectionReopensTheDigitsOfItsShape(t *testing.T) {
	doc := italic(noSums)
	same(t, "at first", flagged(run(doc)), "")
	correct(cellAt(doc, 1, 1), "134")
	for range 2 {
		got := run(doc)
		same(t, "flags", flagged(got), "2,1 like_misread; 3,1 like_misread")
		same(t, "offered", strings.Join(cellAt(doc, 2, 1).Suggestions, " "), "573")
		same(t, "text", cellAt(doc, 2, 1).Text, "578")
	}
}

func TestFailedChecksReopenAShapeBeyondTheirReach(t *testing.T) {
	got := run(italic(`
		Port  | Ships | Crews | Boats | Nets  | Depth
		Aber  | 1z4   | 761   | 415   | 972   | 4.6
		Brest | 572   | 92z   | 127   | 651   | z.1
		Cork  | 406   | 417   | z59   | 144   | 7.5
		Derry | 251   | 164   | 602   | 279   | 8.2
		Total | 1,363 | 2,265 | 1,503 | 2,046 |`))
	same(t, "the depth that no sum covers", strings.Contains(flagged(got), "2,5 like_misread"), true)
	same(t, "a true 8", strings.Contains(flagged(got), "4,5"), false)
}

func TestConfirmedDigitsClearTheirLike(t *testing.T) {
	doc := italic(noSums)
	for row, other := range []string{"134", "573", "306"} {
		doubt(doc, row+1, 1, other)
	}
	for row := 1; row <= 2; row++ {
		same(t, "still in doubt", strings.Contains(flagged(run(doc)), "3,1"), true)
		cellAt(doc, row, 1).Review = &table.Review{Verdict: table.Confirmed}
	}
	same(t, "flags", flagged(run(doc)), "")
}

func TestDoubtsThatCancelAreNotClearedByTheirSum(t *testing.T) {
	doc := scan("Port | Ships\nAber | 4,118\nBrest | 3,271\nCork | 1,609\nTotal | 8,998")
	doubt(doc, 1, 1, "4,113")
	same(t, "one doubt", flagged(run(doc)), "")
	doubt(doc, 4, 1, "8,993")
	got := flagged(run(doc))
	same(t, got, strings.Contains(got, "1,1") && strings.Contains(got, "4,1"), true)
}
