package records

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/crossfoot/crossfoot/internal/print/plaintext"
	"github.com/crossfoot/crossfoot/internal/testkit/sample"
	"github.com/crossfoot/crossfoot/table"
)

func inspection() *Schema {
	return &Schema{
		Fields: []Field{
			{Name: "part", Headers: []string{"Component: Category", "Assembly"}, FillDown: true, Required: true},
			{Name: "low", Headers: []string{"Torque Spec: Min", "Lower limit"}, Type: Number, Required: true},
			{Name: "value", Headers: []string{"Measured: Value", "Reading"}, Type: Number, Required: true},
			{Name: "unit", UnitOf: "value", OneOf: []string{"Nm", "ft-lb"}},
			{Name: "notes"},
		},
		Rules: []string{"low <= value"},
	}
}

// apply gives the records with | between the fields, or else the problems.
func apply(t *testing.T, s *Schema, printed table.Table) []string {
	t.Helper()
	if err := s.Validate(); err != nil {
		t.Fatal(err)
	}
	mapped, problems := s.Apply(&printed, plaintext.NewJoiner(nil))
	var lines []string
	for _, problem := range problems {
		lines = append(lines, problem.String())
	}
	if len(lines) > 0 {
		return lines
	}
	for _, row := range mapped.Grid()[1:] {
		var texts []string
		for _, c := range row {
			texts = append(texts, c.Text)
		}
		lines = append(lines, strings.Join(texts, "|"))
	}
	return lines
}

func TestApply(t *testing.T) {
	for name, test := range map[string]struct {
		drawing string
		want    []string
	}{
		"groups are filled down and notes are not": {`
			Component | Torque Spec | Measured | <     | Notes
			Category  | Min         | Value    | Unit  | ^
			=
			Flange    | 100         | 1,150.0  | FT-LB | rusty
			          | 100         | 148      | ft-lb |
			"         | 100         | 149      | ft-lb |
			[total]All| 300         | 1,447    |       |`,
			[]string{"Flange|100|1150.0|ft-lb|rusty", "Flange|100|148|ft-lb|", "Flange|100|149|ft-lb|"}},
		"a true span is filled in any column": {`
			Assembly | Lower limit | Reading | Notes
			=
			Mast     | 90          | 95      | new
			Base     | ^           | 100     | ^`,
			[]string{"Mast|90|95||new", "Base|90|100||new"}},
		"another vendor's order, case, spacing and unit row": {`
			READING | assembly | Lower⏎Limit
			(Nm)    | ^        | (Nm)
			=
			95      | Mast     | 90`,
			[]string{"Mast|90|95|Nm|"}},
		"an unmapped header": {`
			Assembly | Lower limit | Reading | Angle
			=
			Mast     | 90          | 95      | 3`,
			[]string{`page 1: the header "Angle" maps to no field; add it to a field's headers or to ignore`}},
		"a missing column": {`
			Assembly | Reading
			=
			Mast     | 95`,
			[]string{"page 1: no header maps to the required field low"}},
		"two columns for one field": {`
			Assembly | Lower limit | Reading | Reading
			=
			Mast     | 90          | 95      | 96`,
			[]string{`page 1: the headers "Reading" and "Reading" map to the same field; name one of them under ignore`}},
		"each bad row is named": {`
			Assembly | Lower limit | Reading | Unit
			=
			Mast     | 100         | 95      | Nm
			Mast     | 90          | loose   | Nm
			Mast     | –           | 95      | kg`,
			[]string{
				`row 1, page 1: the rule "low <= value" is broken: low is 100, value is 95`,
				`row 2, page 1: value is "loose", which is not a number`,
				`row 3, page 1: the required field low is empty`,
				`row 3, page 1: unit is "kg", which is not one of Nm, ft-lb`,
			}},
	} {
		t.Run(name, func(t *testing.T) {
			if got := apply(t, inspection(), sample.Table(test.drawing)); !slices.Equal(got, test.want) {
				t.Errorf("got %q\nwant %q", got, test.want)
			}
		})
	}
}

func TestFieldFromContext(t *testing.T) {
	printed := sample.Table("Bolt\n=\nB-1")
	printed.Context = []table.Field{{Label: "Site ID", Value: "TWR-1"}}
	s := &Schema{Fields: []Field{{Name: "bolt", Pattern: `B-\d`}, {Name: "site", Context: []string{"site id"}, Required: true}}}
	if got := apply(t, s, printed); !slices.Equal(got, []string{"B-1|TWR-1"}) {
		t.Errorf("got %q", got)
	}
}

func TestRules(t *testing.T) {
	printed := sample.Table("qty | price | sum | from | to | state\n=\n3 | 0.10 | 0.30 | 2024-01-31 | 2024-02-01 | ok")
	fields := []Field{
		{Name: "qty", Type: Integer}, {Name: "price", Type: Number}, {Name: "sum", Type: Number},
		{Name: "from", Type: Date}, {Name: "to", Type: Date}, {Name: "state"},
	}
	for rule, want := range map[string]string{
		"qty * price = sum":            "holds",
		"-1 < sum - (price + 0.2) ≤ 0": "holds",
		"from < to <= '2024-12-31'":    "holds",
		`state != "bad"`:               "holds",
		"0 < qty < 3":                  "is broken",
		"to < from":                    "is broken",
		"qty <= nothing":               `"nothing" is no field`,
		"state < 'z'":                  "texts have no order",
		"state = 1":                    "compares a number with a text",
		"(qty < 4":                     "a bracket is not closed",
		"qty":                          "compares nothing",
		"qty <":                        "ends too soon",
	} {
		s := &Schema{Fields: fields, Rules: []string{rule}}
		got := fmt.Sprint(s.Validate())
		if s.Validate() == nil {
			got = strings.Replace(apply(t, s, printed)[0], "3|0.10|", "holds", 1)
		}
		if !strings.Contains(got, want) {
			t.Errorf("%s: got %s, want %s", rule, got, want)
		}
	}
}

func TestPickPassesOverOtherTablesButNeverAll(t *testing.T) {
	address, readings := sample.Table("Name | Town\n=\nAda | Ely"), sample.Table("Assembly | Reading | Angle\n=\nMast | 95 | 3")
	if got := inspection().Pick([]table.Table{address, readings, address}); !slices.Equal(got, []int{1}) {
		t.Errorf("picked %v, want the readings", got)
	}
	if got := inspection().Pick([]table.Table{address}); !slices.Equal(got, []int{0}) {
		t.Errorf("picked %v, want the nearest miss, so that its headers are reported", got)
	}
}
