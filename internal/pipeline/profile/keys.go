package profile

import (
	"cmp"
	"errors"
	"fmt"
	"strings"
	"time"

	"go.yaml.in/yaml/v3"

	"github.com/crossfoot/crossfoot/geometry"
	"github.com/crossfoot/crossfoot/internal/output/export"
	"github.com/crossfoot/crossfoot/reconcile"
)

// read validates after each key, so that a wrong value has its line.
func (p *Profile) read(root *yaml.Node) error {
	all := p.keys()
	for key, read := range all {
		all[key] = func(n *yaml.Node) error {
			if err := read(n); err != nil {
				return err
			}
			return cmp.Or(p.Options.Validate(), p.Export.Validate(export.JSON))
		}
	}
	if err := all.read(root); err != nil {
		return err
	}
	if schema := p.Export.Records; schema != nil && schema.Of != "" {
		schema.Labels = p.Options.Reconcile.Labels
	}
	return p.Export.Validate(cmp.Or(p.Format, export.JSON))
}

func (p *Profile) keys() keys {
	g, r, e, l := &p.Options.Geometry, &p.Options.Reconcile, &p.Export, &p.Limits
	return keys{
		"name":        text(new(string)),
		"description": text(new(string)),
		"version":     parsed(new(string), parseVersion),

		"pages":         joined(&p.Options.Pages, ",", asIs),
		"ocr":           word(&p.Options.OCR),
		"lang":          joined(&p.Options.Lang, "+", asIs),
		"password_file": text(&p.PasswordFile),
		"jobs":          count(&p.Jobs),

		"area":             joined(&g.Area, ",", ParseArea),
		"columns":          joined(&g.Columns, ",", ParseColumns),
		"strategy":         word(&g.Strategy),
		"no_stitch":        flag(&g.NoStitch),
		"snap_tolerance":   number(&g.SnapTolerance),
		"text_x_tolerance": number(&g.TextXTolerance),
		"text_y_tolerance": number(&g.TextYTolerance),
		"min_words_column": count(&g.MinWordsColumn),
		"min_words_row":    count(&g.MinWordsRow),

		"locale":         text(&r.Locale),
		"review_below":   optional(&r.ReviewBelow, number),
		"expect_rows":    optional(&r.ExpectRows, count),
		"expect_total":   assignments(&r.ExpectTotals, SplitTotal),
		"require_checks": flag(&r.RequireChecks),
		"labels":         labels(&r.Labels),
		"names":          list(&r.Names),
		"template":       columns(&r.Template, &g.Template),
		"sums":           sums(&r.Sums),
		"not_sums":       list(&r.NotSums),

		"format":         parsed(&p.Format, export.ParseFormat),
		"out":            text(&p.Out),
		"table":          choice(&e.Tables),
		"records":        optional(&e.Records, schema),
		"set":            assignments(&e.Set, SplitSet),
		"as_printed":     flag(&e.AsPrinted),
		"data_only":      flag(&e.DataOnly),
		"source_columns": flag(&e.SourceColumns),
		"flags_column":   flag(&e.FlagsColumn),
		"delimiter":      text(&e.Delimiter),
		"bom":            flag(&e.BOM),

		"as_one":  flag(&p.AsOne),
		"combine": flag(&p.Combine),
		"resume":  flag(&p.Resume),
		"quiet":   flag(&p.Quiet),

		"max_file_mb":    count(&l.FileMB),
		"max_pages":      count(&l.Pages),
		"max_megapixels": count(&l.Megapixels),
		"max_stream_mb":  count(&l.StreamMB),
		"max_nesting":    count(&l.Nesting),
		"max_words":      count(&l.Words),
		"max_page_time":  parsed(&l.PageTime, parseDuration),
		"max_memory_mb":  count(&l.MemoryMB),
	}
}

func parseVersion(value string) (string, error) {
	if value != "1" {
		return "", fmt.Errorf("this crossfoot reads profiles of version 1, not %q; upgrade crossfoot", value)
	}
	return value, nil
}

func parseDuration(value string) (time.Duration, error) {
	d, err := time.ParseDuration(strings.ReplaceAll(value, " ", ""))
	if err != nil || d < 0 {
		return 0, fmt.Errorf("%q is not a time such as 90s or 5m", value)
	}
	return d, nil
}

// assignments reads a mapping, or KEY=VALUE items as on the command line.
func assignments(to *map[string]string, split func(string) (key, value string, err error)) reader {
	return func(n *yaml.Node) error {
		if n.Kind == yaml.MappingNode {
			return pairs(to)(n)
		}
		*to = map[string]string{}
		return eachItem(n, parsed(new(string), func(item string) (string, error) {
			key, value, err := split(item)
			(*to)[key] = value
			return item, err
		}))
	}
}

func labels(to *map[string][]string) reader {
	return func(n *yaml.Node) error {
		*to = map[string][]string{}
		return eachPair(n, func(role string, value *yaml.Node) error {
			var wordings []string
			err := list(&wordings)(value)
			(*to)[strings.ToLower(role)] = wordings
			return err
		})
	}
}

func sums(to *[]reconcile.Sum) reader {
	return func(n *yaml.Node) error {
		return eachItem(n, func(item *yaml.Node) error {
			var sum reconcile.Sum
			err := keys{"total": text(&sum.Total), "of": list(&sum.Of), "less": list(&sum.Less)}.read(item)
			*to = append(*to, sum)
			return err
		})
	}
}

// columns reads a template. Only one whose columns all have a width can cut a page.
func columns(named *[]reconcile.Column, measured *[]geometry.TemplateColumn) reader {
	return func(n *yaml.Node) error {
		err := eachItem(n, func(item *yaml.Node) error {
			var c reconcile.Column
			var width float64
			var facing bool
			read := keys{"name": text(&c.Name), "heading": text(&c.Heading), "type": word(&c.Type), "width": number(&width), "facing": flag(&facing)}.read
			if item.Kind == yaml.ScalarNode {
				read = text(&c.Name)
			}
			err := read(item)
			if *named = append(*named, c); width > 0 {
				*measured = append(*measured, geometry.TemplateColumn{Width: width, Figures: c.Type == reconcile.NumberColumn, Facing: facing})
			}
			return err
		})
		if err == nil && len(*measured) > 0 && len(*measured) < len(*named) {
			return errors.New("only some columns have a width; give all of them one, or none")
		}
		return err
	}
}

func choice(c *export.Choice) reader {
	numbers := func(n *yaml.Node) error {
		var picked export.Choice
		err := joined(&picked, ",", ParseChoice)(n)
		c.Numbers, c.Largest = picked.Numbers, picked.Largest
		return err
	}
	return func(n *yaml.Node) error {
		if n.Kind != yaml.MappingNode {
			return numbers(n)
		}
		return keys{"title": text(&c.Title), "headers": list(&c.Headers), "take": numbers}.read(n)
	}
}
