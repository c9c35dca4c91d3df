package figure

import (
	"slices"
	"testing"
)

func TestFiguresAmongWords(t *testing.T) {
	const line = "VAT 8,1 % on 1 204,50 for 3 12 inch tiles"
	if got, want := Within(line), []string{"8,1", "1 204,50", "3", "12"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
	if got := Percentage(line); got != 8.1 {
		t.Errorf("the rate is %v, want 8.1", got)
	}
}

func TestGarbledFiguresAreToldFromRangesAndWords(t *testing.T) {
	for text, want := range map[string]bool{"1,2O4": true, "4.1.,0": true, "10–14": false, "<5": false, "B2": false, "*": false} {
		if Garbled(text) != want {
			t.Errorf("Garbled(%q) is %v", text, !want)
		}
	}
}
