package main

import (
	"cmp"
	"runtime"

	"github.com/crossfoot/crossfoot/geometry"
	"github.com/crossfoot/crossfoot/internal/fault"
	"github.com/crossfoot/crossfoot/internal/pipeline"
	"github.com/crossfoot/crossfoot/internal/pipeline/batch"
	"github.com/crossfoot/crossfoot/internal/pipeline/profile"
	"github.com/crossfoot/crossfoot/internal/source/limit"
	"github.com/crossfoot/crossfoot/reconcile"
)

// readFlags say how a document is read and checked. None has a default here, so
// that a flag which is not given leaves the profile's setting alone.
type readFlags struct {
	Profile      string `group:"Reading" placeholder:"FILE|bank|invoice" help:"Take settings from a YAML file or a built-in profile. Flags override it."`
	Pages        string `group:"Reading" placeholder:"1,3-5" help:"Read only these pages."`
	Area         string `group:"Reading" placeholder:"X0,TOP,X1,BOTTOM" help:"Where the table is, in points from the top left."`
	Columns      string `group:"Reading" placeholder:"X,X" help:"Where the columns part, in points from the left."`
	Strategy     string `group:"Reading" placeholder:"auto|lines|text" help:"Go by all evidence, by rules alone, or by text alone."`
	NoStitch     *bool  `group:"Reading" help:"Keep each page's tables apart."`
	OCR          string `name:"ocr" group:"Reading" placeholder:"auto|always|never|check" help:"When to read the picture. check compares it with the text layer."`
	Lang         string `group:"Reading" placeholder:"eng+deu" help:"Tesseract's languages."`
	PasswordFile string `group:"Reading" placeholder:"FILE" help:"Try each line of this file on a locked PDF."`
	Jobs         int    `short:"j" group:"Reading" placeholder:"N" help:"Read this many pages at once (default: one a core)."`

	Locale        string   `group:"Checking" placeholder:"de" help:"How figures and dates are written, where the document leaves it open."`
	ReviewBelow   *float64 `group:"Checking" placeholder:"P" help:"Flag scanned cells of lower confidence, from 0 to 1."`
	ExpectRows    *int     `group:"Checking" placeholder:"N" help:"Check that there are this many data rows."`
	ExpectTotal   []string `group:"Checking" sep:"none" placeholder:"COLUMN=SUM" help:"Check that a column adds up to this. May be repeated."`
	RequireChecks *bool    `group:"Checking" help:"Make a table that no check confirms need review."`

	limitFlags
}

// settings are the flags laid over the profile.
type settings struct {
	profile.Profile
	Passwords []string
}

func (s settings) reading() batch.Reading {
	return batch.Reading{Options: s.Options, Passwords: s.Passwords, Limits: s.Limits, Jobs: s.Jobs}
}

// resolve loads the profile and the passwords. Its errors are wrong usage.
func (f *readFlags) resolve() (s settings, err error) {
	if f.Profile != "" {
		if s.Profile, err = profile.Load(f.Profile); err != nil {
			return s, err
		}
	}
	if f.Jobs < 0 {
		return s, fault.New(fault.BadOption, "--jobs is %d; give 1 or more", f.Jobs)
	}
	s.Jobs = cmp.Or(f.Jobs, s.Jobs, runtime.GOMAXPROCS(0))
	s.Limits = overLimits(f.limits(), s.Limits)
	s.Options.Pages = cmp.Or(f.Pages, s.Options.Pages)
	s.Options.OCR = cmp.Or(pipeline.OCRMode(f.OCR), s.Options.OCR)
	s.Options.Lang = cmp.Or(f.Lang, s.Options.Lang)
	if err := cmp.Or(f.overGeometry(&s.Options.Geometry), f.overReconcile(&s.Options.Reconcile), s.Options.Validate()); err != nil {
		return s, err
	}
	if s.PasswordFile = cmp.Or(f.PasswordFile, s.PasswordFile); s.PasswordFile != "" {
		s.Passwords, err = profile.Passwords(s.PasswordFile)
	}
	return s, err
}

func (f *readFlags) overGeometry(o *geometry.Options) (err error) {
	o.Strategy = cmp.Or(f.Strategy, o.Strategy)
	override(&o.NoStitch, f.NoStitch)
	if f.Area != "" {
		if o.Area, err = profile.ParseArea(f.Area); err != nil {
			return fault.New(fault.BadOption, "--area: %v", err)
		}
	}
	if f.Columns != "" {
		if o.Columns, err = profile.ParseColumns(f.Columns); err != nil {
			return fault.New(fault.BadOption, "--columns: %v", err)
		}
	}
	return nil
}

func (f *readFlags) overReconcile(o *reconcile.Options) error {
	o.Locale = cmp.Or(f.Locale, o.Locale)
	o.ReviewBelow = cmp.Or(f.ReviewBelow, o.ReviewBelow)
	o.ExpectRows = cmp.Or(f.ExpectRows, o.ExpectRows)
	override(&o.RequireChecks, f.RequireChecks)
	for _, pair := range f.ExpectTotal {
		column, sum, err := profile.SplitTotal(pair)
		if err != nil {
			return fault.New(fault.BadOption, "--expect-total: %v", err)
		}
		put(&o.ExpectTotals, column, sum)
	}
	return nil
}

func overLimits(flags, base limit.Limits) limit.Limits {
	return limit.Limits{
		FileMB: cmp.Or(flags.FileMB, base.FileMB), Pages: cmp.Or(flags.Pages, base.Pages),
		Megapixels: cmp.Or(flags.Megapixels, base.Megapixels), StreamMB: cmp.Or(flags.StreamMB, base.StreamMB),
		Nesting: cmp.Or(flags.Nesting, base.Nesting), Words: cmp.Or(flags.Words, base.Words),
		PageTime: cmp.Or(flags.PageTime, base.PageTime), MemoryMB: cmp.Or(flags.MemoryMB, base.MemoryMB),
	}
}

func override(setting, flag *bool) {
	if flag != nil {
		*setting = *flag
	}
}

func put(pairs *map[string]string, key, value string) {
	if *pairs == nil {
		*pairs = map[string]string{}
	}
	(*pairs)[key] = value
}
