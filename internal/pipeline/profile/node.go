package profile

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
	"golang.org/x/text/unicode/norm"

	"github.com/crossfoot/crossfoot/internal/print/wording"
)

// maxNodes bounds a profile with its aliases written out.
const maxNodes = 50_000

func fits(n *yaml.Node, budget *int) bool {
	if *budget--; *budget < 0 {
		return false
	}
	if n.Alias != nil {
		return fits(n.Alias, budget)
	}
	return !slices.ContainsFunc(n.Content, func(child *yaml.Node) bool { return !fits(child, budget) })
}

// lineError is a mistake with its place.
type lineError struct {
	line int
	err  error
}

func (e *lineError) Error() string { return fmt.Sprintf("line %d: %v", e.line, e.err) }

// at gives err the line of n, unless it has a nearer one.
func at(n *yaml.Node, err error) error {
	if _, placed := errors.AsType[*lineError](err); placed || err == nil {
		return err
	}
	return &lineError{n.Line, err}
}

// reader takes in one value.
type reader func(*yaml.Node) error

// keys holds the readers of a mapping.
type keys map[string]reader

func (k keys) read(n *yaml.Node) error {
	seen := map[string]bool{}
	return eachPair(n, func(name string, value *yaml.Node) error {
		key := strings.NewReplacer("-", "_", " ", "_").Replace(strings.ToLower(strings.TrimLeft(name, "-")))
		switch {
		case k[key] == nil:
			return k.unknown(name, key)
		case seen[key]:
			return fmt.Errorf("%s is there twice", name)
		}
		seen[key] = true
		err := k[key](value)
		if _, placed := errors.AsType[*lineError](err); err != nil && !placed {
			return fmt.Errorf("%s: %w", name, err)
		}
		return err
	})
}

func (k keys) unknown(name, key string) error {
	known := slices.Sorted(maps.Keys(k))
	nearest := slices.MinFunc(known, func(a, b string) int { return wording.Distance(a, key) - wording.Distance(b, key) })
	if wording.Distance(nearest, key) <= 2 {
		return fmt.Errorf("unknown key %q; did you mean %s?", name, nearest)
	}
	return fmt.Errorf("unknown key %q; the keys here are %s", name, strings.Join(known, ", "))
}

func resolved(n *yaml.Node) *yaml.Node {
	if n.Alias != nil {
		return n.Alias
	}
	return n
}

func isNull(n *yaml.Node) bool { return n.Kind == yaml.ScalarNode && n.ShortTag() == "!!null" }

func eachPair(n *yaml.Node, visit func(key string, value *yaml.Node) error) error {
	if n.Kind != yaml.MappingNode && !isNull(n) {
		return at(n, errors.New("this should be lines of \"key: value\", with a space after the colon"))
	}
	seen := map[string]bool{}
	for pair := range slices.Chunk(n.Content, 2) {
		key, err := scalar(resolved(pair[0]))
		if err == nil && seen[key] {
			err = fmt.Errorf("%s is there twice", key)
		}
		if seen[key] = true; err == nil {
			err = visit(key, resolved(pair[1]))
		}
		if err != nil {
			return at(pair[0], err)
		}
	}
	return nil
}

// eachItem takes a single value for a list of one.
func eachItem(n *yaml.Node, visit reader) error {
	if n.Kind != yaml.SequenceNode && !isNull(n) {
		return visit(n)
	}
	for _, item := range n.Content {
		if err := visit(resolved(item)); err != nil {
			return at(item, err)
		}
	}
	return nil
}

// scalar gives a value as it was typed, less the spaces and curly quotes around it.
func scalar(n *yaml.Node) (string, error) {
	if n.Kind != yaml.ScalarNode {
		return "", errors.New("this should be one value; put quotes around a text that holds a colon")
	}
	if isNull(n) && n.Value == "" {
		return "", errors.New("the value is missing; give one, or remove the line")
	}
	value := norm.NFC.String(strings.Trim(n.Value, " \n"))
	for _, quotes := range [][2]string{{"“", "”"}, {"‘", "’"}, {"„", "“"}} {
		if rest, ok := strings.CutPrefix(value, quotes[0]); ok && n.Style == 0 && strings.HasSuffix(rest, quotes[1]) {
			return strings.TrimSuffix(rest, quotes[1]), nil
		}
	}
	return value, nil
}
