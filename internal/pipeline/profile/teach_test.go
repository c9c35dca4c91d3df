package profile

import (
	"slices"
	"strings"
	"testing"

	"github.com/crossfoot/crossfoot/internal/testkit/sample"
)

func TestWhateverIsLearntCanBeReadBack(t *testing.T) {
	doc := sample.Document("a\n.pdf", sample.Table("\"No\": #1 | H\ufffduses? | Acres | Acres |\n=\nO'Neil: [x] | 1 | 2 | 3 | 4\nnull | 5 | 6 | 7 | 8"))
	text, err := Teach(doc, Profile{})
	if err != nil {
		t.Fatal(err)
	}
	p, err := Parse(text)
	if err != nil {
		t.Fatalf("%v in\n%s", err, text)
	}
	var names []string
	for _, column := range p.Options.Reconcile.Template {
		names = append(names, column.Name)
	}
	if !slices.Equal(names, []string{`"No": #1`, "H?uses", "Acres", "Acres (4)", "Column 5"}) ||
		!slices.Equal(p.Options.Reconcile.Names, []string{"O'Neil: [x]", "null"}) || strings.Count(string(text), "is in doubt") != 1 {
		t.Errorf("learnt\n%s", text)
	}
}
