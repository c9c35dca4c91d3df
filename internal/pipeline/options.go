package pipeline

import (
	"slices"

	"github.com/crossfoot/crossfoot/geometry"
	"github.com/crossfoot/crossfoot/internal/fault"
	"github.com/crossfoot/crossfoot/page"
	"github.com/crossfoot/crossfoot/reconcile"
)

// Options is everything that can change a result. Jobs store it as JSON.
type Options struct {
	// Pages is a list such as "1,3-5,9-". Empty means all.
	Pages     string            `json:"pages,omitempty"`
	OCR       OCRMode           `json:"ocr,omitempty"`
	Lang      string            `json:"lang,omitempty"`
	Geometry  geometry.Options  `json:"geometry,omitzero"`
	Reconcile reconcile.Options `json:"reconcile,omitzero"`
}

// ReadOptions is the part of Options that the first half needs.
type ReadOptions struct {
	OCR OCRMode
	// Lang is Tesseract's list of languages, such as "eng+deu". Empty is "eng".
	Lang string
	// Area, as shown, is read in full even where it does not look like a table.
	Area page.Box
}

// OCRMode says when a page is read from its picture. Empty is OCRAuto.
type OCRMode string

// The modes of --ocr.
const (
	OCRAuto   OCRMode = "auto"
	OCRAlways OCRMode = "always"
	OCRNever  OCRMode = "never"
	OCRCheck  OCRMode = "check"
)

// forRead picks out the options of the first half.
func (o Options) forRead() ReadOptions {
	return ReadOptions{OCR: o.OCR, Lang: o.Lang, Area: o.Geometry.Area}
}

// Validate names the first option that cannot be used.
func (o Options) Validate() error {
	if _, err := parseRanges(o.Pages); err != nil {
		return err
	}
	if !slices.Contains([]OCRMode{"", OCRAuto, OCRAlways, OCRNever, OCRCheck}, o.OCR) {
		return fault.New(fault.BadOption, "--ocr is %q; use auto, always, never or check", o.OCR)
	}
	if !slices.Contains([]string{"", "auto", "lines", "text"}, o.Geometry.Strategy) {
		return fault.New(fault.BadOption, "--strategy is %q; use auto, lines or text", o.Geometry.Strategy)
	}
	if area := o.Geometry.Area; area != (page.Box{}) && !(area.Area() > 0) {
		return fault.New(fault.BadOption, "--area has no size; give x0,top,x1,bottom in points from the top left")
	}
	if err := o.Reconcile.Validate(); err != nil {
		return fault.New(fault.BadOption, "%v", err)
	}
	return nil
}
