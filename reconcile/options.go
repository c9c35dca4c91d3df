package reconcile

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/crossfoot/crossfoot/internal/print/figure"
	"github.com/crossfoot/crossfoot/internal/print/lexicon"
	"github.com/crossfoot/crossfoot/internal/print/plaintext"
)

// Options say what is known from outside. The zero value is the default.
type Options struct {
	// Locale is a BCP 47 tag that settles how figures and dates are written.
	Locale string `json:"locale,omitempty"`
	// ReviewBelow flags scanned cells of lower confidence. Nil means 0.9.
	ReviewBelow *float64 `json:"review_below,omitempty"`
	// ExpectRows is the number of data rows that the document should have.
	ExpectRows *int `json:"expect_rows,omitempty"`
	// ExpectTotals maps a column's name to the decimal that it should add up to.
	ExpectTotals map[string]string `json:"expect_totals,omitempty"`
	// RequireChecks flags a table that no check confirms.
	RequireChecks bool `json:"require_checks,omitempty"`
	// Labels adds wordings to the built-in ones, by role, such as "total".
	Labels map[string][]string `json:"labels,omitempty"`
	// Names are labels as they should be spelt, which scanned ones are held against.
	Names []string `json:"names,omitempty"`
	// Template has the columns that every page of a series should have.
	Template []Column `json:"template,omitempty"`
	// Sums must hold, whether or not the figures show that they are meant.
	Sums []Sum `json:"sums,omitempty"`
	// NotSums names the rows and columns whose figures are worked out from no others.
	NotSums []string `json:"not_sums,omitempty"`
}

// Validate names the first option that cannot be used.
func (o Options) Validate() error {
	if _, ok := figure.ParseLocale(o.Locale); o.Locale != "" && !ok {
		return fmt.Errorf("--locale is %q; use a language tag such as en, de or fr-CH", o.Locale)
	}
	if p := o.reviewBelow(); !(p >= 0 && p <= 1) {
		return fmt.Errorf("--review-below is %v; use a number from 0 to 1", p)
	}
	if o.ExpectRows != nil && *o.ExpectRows < 0 {
		return fmt.Errorf("--expect-rows is %d; it cannot be negative", *o.ExpectRows)
	}
	for _, name := range slices.Sorted(maps.Keys(o.ExpectTotals)) {
		if total := o.ExpectTotals[name]; strings.TrimSpace(name) == "" || o.expectedTotal(name) == "" {
			return fmt.Errorf("--expect-total %q needs a column's name and a number; write it like Amount=1234.50", name+"="+total)
		}
	}
	for _, column := range o.Template {
		if err := column.validate(); err != nil {
			return err
		}
	}
	for _, sum := range o.Sums {
		if plaintext.Key(sum.Total) == "" || len(sum.Of) == 0 {
			return errors.New("a sum needs the name of its total, and of its parts; write it like {total: All, of: [Men, Women]}")
		}
	}
	return lexicon.Validate(o.Labels)
}

func (o Options) reviewBelow() float64 {
	if o.ReviewBelow == nil {
		return 0.9
	}
	return *o.ReviewBelow
}

// expectedTotal reads a total as people type it, with a currency sign or grouping.
func (o Options) expectedTotal(name string) string {
	locale, _ := figure.ParseLocale(o.Locale)
	if f := figure.Parse(o.ExpectTotals[name]); f.Side == figure.NoSide {
		return f.Value(locale.Point)
	}
	return ""
}
