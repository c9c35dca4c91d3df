package web

import (
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"
)

// parameters set the fields of a T, by name.
type parameters[T any] map[string]func(into *T, value string) error

func (p parameters[T]) applyQuery(into *T, r *http.Request) error {
	values, err := queryOf(r)
	if err != nil {
		return err
	}
	return p.apply(into, values)
}

// queryOf is strict where URL.Query drops what it cannot parse.
func queryOf(r *http.Request) (url.Values, error) {
	values, err := url.ParseQuery(r.URL.RawQuery)
	if err != nil {
		return nil, badRequest("the query cannot be read (%v); percent-encode its signs", err)
	}
	return values, nil
}

// apply refuses an unknown name, since a misspelt option must not pass for applied.
// An empty value, as a form sends for a blank field, sets nothing.
func (p parameters[T]) apply(into *T, values url.Values) error {
	for _, name := range slices.Sorted(maps.Keys(values)) {
		set, known := p[strings.ReplaceAll(name, "-", "_")]
		if !known {
			return badRequest("there is no parameter %q; use %s", name, strings.Join(slices.Sorted(maps.Keys(p)), ", "))
		}
		for _, value := range values[name] {
			if value = strings.TrimSpace(value); value == "" {
				continue
			}
			if err := set(into, value); err != nil {
				return badRequest("%s: %v", name, err)
			}
		}
	}
	return nil
}

func setBool(into *bool, value string) (err error) {
	if *into, err = strconv.ParseBool(value); err != nil {
		return badRequest("%q is not true or false", value)
	}
	return nil
}

// setPair copies the map first, which may be the server's own.
func setPair(into *map[string]string, pair string, split func(string) (key, value string, err error)) error {
	key, value, err := split(pair)
	if err != nil {
		return err
	}
	pairs := map[string]string{}
	maps.Copy(pairs, *into)
	pairs[key] = value
	*into = pairs
	return nil
}
