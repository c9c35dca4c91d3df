package plaintext

import (
	"testing"

	"github.com/crossfoot/crossfoot/internal/testkit/sample"
	"github.com/crossfoot/crossfoot/page"
	"github.com/crossfoot/crossfoot/table"
)

func TestJoin(t *testing.T) {
	joiner := NewJoiner([]table.Table{sample.Table("pre-war stock | crossroads")})
	for printed, want := range map[string]string{
		"Deferred\nincome":            "Deferred income",
		"Depreci-\nation":             "Depreciation",
		"Ver\u00ad\nwaltung":          "Verwaltung",
		"ADMINIS-\nTRATION":           "ADMINISTRATION",
		"cross-\nroads":               "crossroads",
		"pre-\nwar prices":            "pre-war prices",
		"Long-\nterm debt":            "Long-term debt",
		"Baden-\nWürttemberg":         "Baden-Württemberg",
		"INV-\n2041":                  "INV-2041",
		"2019-\n2020":                 "2019-2020",
		"e-\nmail":                    "e-mail",
		"state-of-\nthe-art":          "state-of-the-art",
		"Ein-\nund Ausgaben":          "Ein- und Ausgaben",
		"Rent -\nMarch":               "Rent - March",
		"in/\nout":                    "in/out",
		"- bolts\n- nuts of\nbrass":   "- bolts\n- nuts of brass",
		"Parts:\n1. bolts":            "Parts:\n1. bolts",
		"• one\n• two":                "• one\n• two",
		"12\n345":                     "12\n345",
		"売上\n高":                       "売上高",
		" stray \n\n spaces \n":       "stray spaces",
		"paid on the\n3. of the year": "paid on the 3. of the year",
	} {
		if got := joiner.Join(printed); got != want {
			t.Errorf("Join(%q) = %q, want %q", printed, got, want)
		}
	}
}

func TestInkThatWasNotReadIsNeverEmpty(t *testing.T) {
	unread := &table.Cell{Flags: []table.Flag{table.Flag(page.Unreadable)}}
	illegible := &table.Cell{Text: "38", Review: &table.Review{Verdict: table.Illegible}}
	joiner := NewJoiner(nil)
	if got := joiner.Value(unread) + joiner.Value(illegible); got != "[unreadable][illegible]" {
		t.Errorf("got %q", got)
	}
}

func TestKey(t *testing.T) {
	for _, pair := range [][2]string{{"Libellé", "LIBELLE"}, {"Libelle\u0301", "libellé"}, {"Bolt\nID", "bolt_id"}, {"Größe", "GROSSE"}} {
		if Key(pair[0]) != Key(pair[1]) {
			t.Errorf("%q and %q differ", pair[0], pair[1])
		}
	}
	if Key("Tax") == Key("Tax %") {
		t.Error("a rate passes for an amount")
	}
}

func TestLineShowsNoEscapeCodes(t *testing.T) {
	if got, want := Line("a\x1b[2J\u009b\r\u202eb\nc"), "a�[2J���b c"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
