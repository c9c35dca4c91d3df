package profile

import (
	"errors"

	"go.yaml.in/yaml/v3"

	"github.com/crossfoot/crossfoot/internal/output/records"
)

// maxFields bounds the work of checking a schema, and of applying it to each row.
const maxFields = 1000

// schema checks fields and rules once all are read, since each may name another.
func schema(s *records.Schema) reader {
	return func(n *yaml.Node) error {
		if n.Kind == yaml.ScalarNode {
			return word(&s.Of)(n)
		}
		var fieldAt, ruleAt []*yaml.Node
		err := keys{
			"fields": fields(s, &fieldAt),
			"rules": func(n *yaml.Node) error {
				return eachItem(n, func(item *yaml.Node) error {
					ruleAt, s.Rules = append(ruleAt, item), append(s.Rules, "")
					return text(&s.Rules[len(s.Rules)-1])(item)
				})
			},
			"ignore":        list(&s.Ignore),
			"other_columns": word(&s.OtherColumns),
			"rows":          list(&s.Rows),
		}.read(n)
		if err != nil {
			return err
		}
		if len(s.Fields) > maxFields {
			return errors.New("it has more than 1000 fields")
		}
		for i, place := range fieldAt {
			if err := s.ValidateField(i); err != nil {
				return at(place, err)
			}
		}
		for i, place := range ruleAt {
			if err := s.ValidateRule(s.Rules[i]); err != nil {
				return at(place, err)
			}
		}
		return nil
	}
}

// fields reads a mapping from each field's name to its settings, or just to its headers.
func fields(s *records.Schema, places *[]*yaml.Node) reader {
	return func(n *yaml.Node) error {
		return eachPair(n, func(name string, value *yaml.Node) (err error) {
			f := records.Field{Name: name}
			if value.Kind == yaml.MappingNode {
				err = fieldKeys(&f).read(value)
			} else {
				err = list(&f.Headers)(value)
			}
			*places, s.Fields = append(*places, n.Content[2*len(s.Fields)]), append(s.Fields, f)
			return err
		})
	}
}

func fieldKeys(f *records.Field) keys {
	return keys{
		"type":             word(&f.Type),
		"headers":          list(&f.Headers),
		"plus":             list(&f.Plus),
		"minus":            list(&f.Minus),
		"sign":             list(&f.Sign),
		"negative":         list(&f.Negative),
		"positive":         list(&f.Positive),
		"negative_under":   list(&f.NegativeUnder),
		"positive_under":   list(&f.PositiveUnder),
		"running_total_of": text(&f.RunningTotalOf),
		"context":          list(&f.Context),
		"unit_of":          text(&f.UnitOf),
		"required":         flag(&f.Required),
		"fill_down":        flag(&f.FillDown),
		"skip_empty":       flag(&f.SkipEmpty),
		"skip":             list(&f.Skip),
		"one_of":           list(&f.OneOf),
		"pattern":          text(&f.Pattern),
	}
}
