package records

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/shopspring/decimal"

	"github.com/crossfoot/crossfoot/table"
)

// maxRuleTokens bounds the depth of parsing and the size of a product.
const maxRuleTokens = 200

// rule is a chain of comparisons: sides[i] ops[i] sides[i+1].
type rule struct {
	text   string
	sides  []term
	ops    []string
	fields []int
	schema *Schema
}

// term is a number or, where number is nil, a text. Dates compare as texts.
type term struct {
	number func(cells []table.Cell) decimal.Decimal
	text   func(cells []table.Cell) string
}

// broken says how a record breaks the rule. A rule over an empty field holds,
// and one over a misfit is not tried.
func (r rule) broken(cells []table.Cell) string {
	var values []string
	for _, field := range r.fields {
		f, c := r.schema.Fields[field], cells[field]
		if c.Text == "" || f.Type.numeric() && c.Value == "" || f.Type == Date && c.Date == "" {
			return ""
		}
		values = append(values, f.Name+" is "+c.Text)
	}
	for i, op := range r.ops {
		if order := r.sides[i].compare(r.sides[i+1], cells); !holds(op, order) {
			return fmt.Sprintf("the rule %q is broken: %s", r.text, strings.Join(values, ", "))
		}
	}
	return ""
}

func (t term) compare(u term, cells []table.Cell) int {
	if t.number != nil {
		return t.number(cells).Cmp(u.number(cells))
	}
	return strings.Compare(t.text(cells), u.text(cells))
}

var comparisons = []string{"<", "<=", "≤", ">", ">=", "≥", "=", "==", "!=", "≠"}

func holds(op string, order int) bool {
	switch op {
	case "<":
		return order < 0
	case "<=", "≤":
		return order <= 0
	case ">":
		return order > 0
	case ">=", "≥":
		return order >= 0
	case "!=", "≠":
		return order != 0
	}
	return order == 0
}

var ruleToken = regexp.MustCompile(`[\pL_][\pL\pN_]*|\d+(?:\.\d+)?|"[^"]*"|'[^']*'|[<>=!]=|[^\s\p{Z}]`)

type ruleParser struct {
	rule
	tokens []string
}

func (s *Schema) parseRule(text string) (rule, error) {
	p := ruleParser{rule: rule{text: text, schema: s}, tokens: ruleToken.FindAllString(text, -1)}
	if err := p.chain(); err != nil {
		return rule{}, fmt.Errorf("the rule %q cannot be used: %w", text, err)
	}
	return p.rule, nil
}

// take consumes the next token if it is one of those given.
func (p *ruleParser) take(tokens ...string) string {
	if len(p.tokens) == 0 || !slices.Contains(tokens, p.tokens[0]) {
		return ""
	}
	token := p.tokens[0]
	p.tokens = p.tokens[1:]
	return token
}

func (p *ruleParser) chain() error {
	if len(p.tokens) > maxRuleTokens {
		return errors.New("it is too long; split it in two")
	}
	for {
		side, err := p.sum()
		if err != nil {
			return err
		}
		if p.sides = append(p.sides, side); (side.number == nil) != (p.sides[0].number == nil) {
			return errors.New("it compares a number with a text; give the field the type number")
		}
		op := p.take(comparisons...)
		if op == "" {
			break
		}
		p.ops = append(p.ops, op)
	}
	switch {
	case len(p.tokens) > 0:
		return fmt.Errorf("%q is out of place", p.tokens[0])
	case len(p.ops) == 0:
		return errors.New("it compares nothing; write it like low <= value <= high")
	case p.sides[0].number == nil && p.ordersText():
		return errors.New("texts have no order; give the fields the type number or date")
	}
	return nil
}

// ordersText catches the rule that would put "90" after "100".
func (p *ruleParser) ordersText() bool {
	ordering := slices.ContainsFunc(p.ops, func(op string) bool { return holds(op, -1) != holds(op, 1) })
	return ordering && slices.ContainsFunc(p.fields, func(field int) bool { return p.schema.Fields[field].Type != Date })
}

func (p *ruleParser) sum() (term, error) { return p.series(p.product, "+", "-") }

func (p *ruleParser) product() (term, error) { return p.series(p.operand, "*") }

func (p *ruleParser) series(next func() (term, error), ops ...string) (term, error) {
	left, err := next()
	for err == nil {
		op := p.take(ops...)
		if op == "" {
			break
		}
		var right term
		if right, err = next(); err == nil {
			left, err = combine(left, op, right)
		}
	}
	return left, err
}

func combine(left term, op string, right term) (term, error) {
	if left.number == nil || right.number == nil {
		return term{}, fmt.Errorf("%s needs fields of the type number", op)
	}
	apply := map[string]func(a, b decimal.Decimal) decimal.Decimal{
		"+": decimal.Decimal.Add, "-": decimal.Decimal.Sub, "*": decimal.Decimal.Mul,
	}[op]
	return term{number: func(cells []table.Cell) decimal.Decimal { return apply(left.number(cells), right.number(cells)) }}, nil
}

func constant(value decimal.Decimal) term {
	return term{number: func([]table.Cell) decimal.Decimal { return value }}
}

func (p *ruleParser) operand() (term, error) {
	if len(p.tokens) == 0 {
		return term{}, errors.New("it ends too soon")
	}
	token := p.take(p.tokens[0])
	switch {
	case token == "-":
		negated, err := p.operand()
		if err != nil {
			return term{}, err
		}
		return combine(constant(decimal.Zero), "-", negated)
	case token == "(":
		inner, err := p.sum()
		if err == nil && p.take(")") == "" {
			err = errors.New("a bracket is not closed")
		}
		return inner, err
	case len(token) > 1 && (token[0] == '"' || token[0] == '\''):
		return term{text: func([]table.Cell) string { return token[1 : len(token)-1] }}, nil
	case token[0] >= '0' && token[0] <= '9':
		value, err := decimal.NewFromString(token)
		return constant(value), err
	}
	return p.field(token)
}

func (p *ruleParser) field(name string) (term, error) {
	field := p.schema.index(name)
	if field < 0 {
		return term{}, fmt.Errorf("%q is no field", name)
	}
	if !slices.Contains(p.fields, field) {
		p.fields = append(p.fields, field)
	}
	if !p.schema.Fields[field].Type.numeric() {
		return term{text: func(cells []table.Cell) string { return cells[field].Text }}, nil
	}
	return term{number: func(cells []table.Cell) decimal.Decimal {
		value, _ := decimal.NewFromString(cells[field].Value)
		return value
	}}, nil
}
