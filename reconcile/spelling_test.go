package reconcile

import (
	"strings"
	"testing"
)

const towns = "Town | Ward | Votes\nScranton | North | 412\nScranton | South | 177\nScranton | East | 135\nScranton | West | 968\nSeranton | Mill | 354"

func TestADoubtfulLabelTakesTheSpellingOfItsRepeats(t *testing.T) {
	doc := scan(towns)
	cell := doubt(doc, 5, 0)
	for range 2 {
		same(t, "flags", flagged(run(doc)), "")
		same(t, "text", cell.Text, "Scranton")
		same(t, "first reading", cell.ReadAs, "Seranton")
	}
}

func TestAPlainLabelThatIsSpeltOtherwiseIsOnlyFlagged(t *testing.T) {
	doc := scan(towns)
	same(t, "flags", flagged(run(doc)), "5,0 spelt_otherwise")
	same(t, "text", cellAt(doc, 5, 0).Text, "Seranton")
	same(t, "offered", strings.Join(cellAt(doc, 5, 0).Suggestions, " "), "Scranton")
}

func TestListedNamesMendLabels(t *testing.T) {
	doc := scan("Town | Votes\nAltcona | 412\nWard 1 | 177\nWard l | 135")
	doubt(doc, 1, 0)
	doubt(doc, 3, 0)
	Document(doc, Options{Names: []string{"Altoona", "Ward 1"}})
	same(t, "a listed name", cellAt(doc, 1, 0).Text, "Altoona")
	same(t, "a label with another number", cellAt(doc, 3, 0).Text, "Ward l")
}
