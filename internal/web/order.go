package web

import (
	"strconv"
	"strings"

	"github.com/crossfoot/crossfoot/internal/pipeline"
	"github.com/crossfoot/crossfoot/internal/pipeline/profile"
	"github.com/crossfoot/crossfoot/internal/queue/jobs"
)

// order is a submission as a form describes it.
type order struct {
	jobs.Submission
	asOne bool
}

func (o *order) options() *pipeline.Options { return &o.Settings.Options }

// takeProfile takes a built-in profile's name or a profile's text, never a path.
// What it says of the server's own files and limits is ignored.
func (o *order) takeProfile(text string) error {
	if strings.TrimSpace(text) == "" {
		return nil
	}
	p, builtIn := profile.BuiltIn(strings.TrimSpace(text))
	if !builtIn {
		var err error
		if p, err = profile.Parse([]byte(text)); err != nil {
			return badRequest("profile must be bank, invoice or the text of a profile: %v", err)
		}
	}
	o.Settings, o.asOne = jobs.Settings{Options: p.Options, Export: p.Export}, p.AsOne
	return nil
}

// orderParameters are named after extract's flags.
var orderParameters = parameters[order]{
	// The profile has been applied already, so that the others override it.
	"profile":  func(*order, string) error { return nil },
	"name":     func(o *order, v string) error { o.Name = v[max(len(v)-longestName, 0):]; return nil },
	"batch":    func(o *order, v string) error { o.Batch = v; return nil },
	"priority": func(o *order, v string) error { o.Priority = jobs.Priority(v); return nil },
	"as_one":   func(o *order, v string) error { return setBool(&o.asOne, v) },

	"pages":     func(o *order, v string) error { o.options().Pages = v; return nil },
	"ocr":       func(o *order, v string) error { o.options().OCR = pipeline.OCRMode(v); return nil },
	"strategy":  func(o *order, v string) error { o.options().Geometry.Strategy = v; return nil },
	"locale":    func(o *order, v string) error { o.options().Reconcile.Locale = v; return nil },
	"no_stitch": func(o *order, v string) error { return setBool(&o.options().Geometry.NoStitch, v) },
	"lang":      setLang,
	"area": func(o *order, v string) (err error) {
		o.options().Geometry.Area, err = profile.ParseArea(v)
		return err
	},
	"columns": func(o *order, v string) (err error) {
		o.options().Geometry.Columns, err = profile.ParseColumns(v)
		return err
	},

	"require_checks": func(o *order, v string) error { return setBool(&o.options().Reconcile.RequireChecks, v) },
	"expect_total": func(o *order, v string) error {
		return setPair(&o.options().Reconcile.ExpectTotals, v, profile.SplitTotal)
	},
	"expect_rows": func(o *order, v string) error {
		rows, err := strconv.Atoi(v)
		if o.options().Reconcile.ExpectRows = &rows; err != nil {
			return badRequest("%q is no whole number", v)
		}
		return nil
	},
	"review_below": func(o *order, v string) error {
		below, err := strconv.ParseFloat(v, 64)
		if o.options().Reconcile.ReviewBelow = &below; err != nil || !(below >= 0 && below <= 1) {
			return badRequest("%q is no number from 0 to 1", v)
		}
		return nil
	},
	"set": func(o *order, v string) error { return setPair(&o.Settings.Export.Set, v, profile.SplitSet) },
}

// setLang allows for a plus that was not escaped in a query, and came as a space.
func setLang(o *order, v string) error {
	o.options().Lang = strings.Join(strings.Fields(v), "+")
	return nil
}
