package records

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/crossfoot/crossfoot/table"
)

// Schema says how a family of tables becomes records.
type Schema struct {
	// Of stands in for all the rest, but for Labels, which adds wordings by role.
	Of     Kind                `json:"of,omitempty"`
	Labels map[string][]string `json:"labels,omitempty"`

	Fields []Field `json:"fields"`
	// Ignore lists headings that are left out on purpose. A final * matches any rest.
	Ignore []string `json:"ignore,omitempty"`
	// OtherColumns says what becomes of a column that nothing above names.
	OtherColumns Others `json:"other_columns,omitempty"`
	// Rows lists the kinds of row that become records. Empty means data rows.
	Rows []table.RowKind `json:"rows,omitempty"`
	// Rules are comparisons that each record must meet, such as "min <= value <= max".
	Rules []string `json:"rules,omitempty"`
}

// Others is a policy for columns that the schema does not name.
type Others string

// The policies. Empty is OthersError. OthersIgnoreText leaves a column out only if
// it holds no figures.
const (
	OthersError      Others = "error"
	OthersIgnore     Others = "ignore"
	OthersIgnoreText Others = "ignore_text"
)

// Field is one value of each record.
type Field struct {
	Name string `json:"name"`
	Type Type   `json:"type,omitempty"`
	// Headers are the headings that the field's column may have, best first. The
	// field's own name is one too.
	Headers []string `json:"headers,omitempty"`
	// Plus and Minus are headings of columns that make up a signed number.
	Plus  []string `json:"plus,omitempty"`
	Minus []string `json:"minus,omitempty"`
	// Sign lists the headings of a column of marks, and Negative and Positive the
	// marks that it may hold, or that may be printed with a figure.
	Sign     []string `json:"sign,omitempty"`
	Negative []string `json:"negative,omitempty"`
	Positive []string `json:"positive,omitempty"`
	// NegativeUnder and PositiveUnder are words of a title or a section's label that
	// give their sign to a column which shows none.
	NegativeUnder []string `json:"negative_under,omitempty"`
	PositiveUnder []string `json:"positive_under,omitempty"`
	// RunningTotalOf names the field whose values must lead from each of these to the next.
	RunningTotalOf string `json:"running_total_of,omitempty"`
	// Context lists labels near the table, whose value serves if no column does.
	Context []string `json:"context,omitempty"`
	// UnitOf names a field whose printed unit serves if no column does.
	UnitOf string `json:"unit_of,omitempty"`

	Required bool `json:"required,omitempty"`
	// FillDown gives an empty cell the value above it, as in a grouping column.
	FillDown bool `json:"fill_down,omitempty"`
	// SkipEmpty leaves out the rows in which this field is empty.
	SkipEmpty bool `json:"skip_empty,omitempty"`
	// Skip leaves out the rows that have one of these labels in this field, and
	// leave some other field empty. A final * matches any rest.
	Skip []string `json:"skip,omitempty"`
	// OneOf lists the values allowed, in the spelling that records get.
	OneOf []string `json:"one_of,omitempty"`
	// Pattern is a regular expression that the whole value must match.
	Pattern string `json:"pattern,omitempty"`
}

// Type is what a field holds. Empty is Text.
type Type string

// The types. In a record every value is a string.
const (
	Text    Type = "text"
	Number  Type = "number"
	Integer Type = "integer"
	Date    Type = "date"
)

func (t Type) numeric() bool { return t == Number || t == Integer }

// Validate names the first thing that is wrong with the schema.
func (s *Schema) Validate() error {
	if s.Of != "" {
		if _, known := kinds[s.Of]; !known {
			return fmt.Errorf("records is %q; use statement, invoice, or a mapping with fields", s.Of)
		}
		return nil
	}
	if len(s.Fields) == 0 {
		return errors.New("records needs at least one entry under fields")
	}
	if !slices.Contains([]Others{"", OthersError, OthersIgnore, OthersIgnoreText}, s.OtherColumns) {
		return fmt.Errorf("other_columns is %q; use error, ignore or ignore_text", s.OtherColumns)
	}
	for _, kind := range s.Rows {
		if !slices.Contains([]table.RowKind{table.Data, table.Section, table.Subtotal, table.Total, table.Carried}, kind) {
			return fmt.Errorf("rows has %q; use data, section, subtotal, total or carried", kind)
		}
	}
	for i := range s.Fields {
		if err := s.ValidateField(i); err != nil {
			return err
		}
	}
	for _, rule := range s.Rules {
		if err := s.ValidateRule(rule); err != nil {
			return err
		}
	}
	return nil
}

// ValidateField names the first thing that is wrong with one field.
func (s *Schema) ValidateField(i int) error {
	f := s.Fields[i]
	switch {
	case f.Name == "" || strings.ContainsFunc(f.Name, unicode.IsControl):
		return fmt.Errorf("%q cannot be a field's name", f.Name)
	case s.index(f.Name) != i:
		return fmt.Errorf("field %s is there twice", f.Name)
	case !slices.Contains([]Type{"", Text, Number, Integer, Date}, f.Type):
		return fmt.Errorf("field %s has the type %q; use text, number, integer or date", f.Name, f.Type)
	case len(f.Plus)+len(f.Minus)+len(f.Sign)+len(f.NegativeUnder)+len(f.RunningTotalOf) > 0 && !f.Type.numeric():
		return fmt.Errorf("field %s has plus, minus, sign, negative_under or running_total_of, so it needs the type number", f.Name)
	case f.RunningTotalOf != "" && (s.index(f.RunningTotalOf) < 0 || !s.Fields[s.index(f.RunningTotalOf)].Type.numeric()):
		return fmt.Errorf("field %s is the running_total_of %q, which is no field of the type number", f.Name, f.RunningTotalOf)
	case len(f.Sign) > 0 && len(f.Negative) == 0:
		return fmt.Errorf("field %s has sign, so it needs the marks that mean negative", f.Name)
	case f.RunningTotalOf != "" && s.Fields[s.index(f.RunningTotalOf)].RunningTotalOf != "":
		return fmt.Errorf("field %s is the running_total_of %q, which is a running total itself", f.Name, f.RunningTotalOf)
	case f.UnitOf != "" && s.index(f.UnitOf) < 0:
		return fmt.Errorf("field %s is the unit_of %q, which is no field", f.Name, f.UnitOf)
	}
	if _, err := f.pattern(); err != nil {
		return fmt.Errorf("field %s has a pattern that cannot be used: %w", f.Name, err)
	}
	return nil
}

// ValidateRule says what is wrong with a rule over the schema's fields.
func (s *Schema) ValidateRule(text string) error {
	_, err := s.parseRule(text)
	return err
}

func (s *Schema) index(name string) int {
	return slices.IndexFunc(s.Fields, func(f Field) bool { return f.Name == name })
}

func (f Field) pattern() (*regexp.Regexp, error) {
	if f.Pattern == "" {
		return nil, nil
	}
	return regexp.Compile(`^(?:` + f.Pattern + `)$`)
}
