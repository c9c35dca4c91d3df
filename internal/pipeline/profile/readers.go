package profile

import (
	"fmt"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"
)

// parsed reads one value through parse.
func parsed[T any](to *T, parse func(string) (T, error)) reader {
	return func(n *yaml.Node) error {
		value, err := scalar(n)
		if err == nil {
			*to, err = parse(value)
		}
		return err
	}
}

// joined reads a list, or the same written as on the command line with sep.
func joined[T any](to *T, sep string, parse func(string) (T, error)) reader {
	return func(n *yaml.Node) error {
		var items []string
		err := list(&items)(n)
		if err == nil {
			*to, err = parse(strings.Join(items, sep))
		}
		return err
	}
}

func asIs[T ~string](value string) (T, error) { return T(value), nil }

func text(to *string) reader { return parsed(to, asIs) }

// word reads one of a few fixed words, in any case.
func word[T ~string](to *T) reader {
	return parsed(to, func(value string) (T, error) { return T(strings.ToLower(value)), nil })
}

// list takes an item such as Torque Spec: Min, which YAML sees as a mapping, for
// the heading that was meant.
func list[T ~string](to *[]T) reader {
	return func(n *yaml.Node) error {
		return eachItem(n, func(item *yaml.Node) error {
			parts := []*yaml.Node{item}
			if item.Kind == yaml.MappingNode && len(item.Content) == 2 && item != n {
				parts = item.Content
			}
			var texts []string
			for _, part := range parts {
				value, err := scalar(part)
				if err != nil {
					return err
				}
				texts = append(texts, value)
			}
			*to = append(*to, T(strings.Join(texts, ": ")))
			return nil
		})
	}
}

func pairs(to *map[string]string) reader {
	return func(n *yaml.Node) error {
		*to = map[string]string{}
		return eachPair(n, func(key string, value *yaml.Node) (err error) {
			(*to)[key], err = scalar(value)
			return err
		})
	}
}

func flag(to *bool) reader {
	return parsed(to, func(value string) (bool, error) {
		switch strings.ToLower(value) {
		case "true", "yes", "on":
			return true, nil
		case "false", "no", "off":
			return false, nil
		}
		return false, fmt.Errorf("%q is neither true nor false", value)
	})
}

func count(to *int) reader {
	return parsed(to, func(value string) (int, error) {
		n, err := strconv.Atoi(value)
		if err != nil || n < 0 {
			return 0, fmt.Errorf("%q is not a whole number of 0 or more", value)
		}
		return n, nil
	})
}

func number(to *float64) reader {
	return parsed(to, func(value string) (float64, error) {
		n, err := parseNumber(value)
		if err == nil && n < 0 {
			err = fmt.Errorf("%s is negative", value)
		}
		return n, err
	})
}

// optional tells a zero that is given from none.
func optional[T any](to **T, read func(*T) reader) reader {
	return func(n *yaml.Node) error {
		*to = new(T)
		return read(*to)(n)
	}
}
