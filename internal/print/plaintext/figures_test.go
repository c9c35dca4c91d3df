package plaintext

import (
	"slices"
	"testing"

	"github.com/crossfoot/crossfoot/table"
)

func TestAFigureIsOfferedNoLookalikes(t *testing.T) {
	c := &table.Cell{Text: "10 CR", Value: "-10", ReadAs: "70 CR", Suggestions: []string{"l0 CR", "70 CR", "10 CR", "19 CR", "1O CR"}}
	if got := Readings(c); !slices.Equal(got, []string{"70 CR", "19 CR"}) {
		t.Errorf("got %q", got)
	}
}

func TestAFootnoteNumberStaysRaised(t *testing.T) {
	if got := Printed(&table.Cell{Text: "4502", Mark: "2", Value: "450"}); got != "450²" {
		t.Errorf("got %s", got)
	}
}
