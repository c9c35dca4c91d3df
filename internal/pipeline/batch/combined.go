package batch

import (
	"bytes"
	"errors"
	"fmt"
	"io"

	"github.com/google/renameio/v2"

	"github.com/crossfoot/crossfoot/internal/fault"
	"github.com/crossfoot/crossfoot/internal/output/export"
	"github.com/crossfoot/crossfoot/table"
)

// combined is the one result of a run that combines. It goes straight to its place,
// since it may be larger than any temporary folder.
type combined struct {
	*export.Combination
	// draft is nil where Stdout takes the result.
	draft     *renameio.PendingFile
	documents int
}

var combinedInput = Input{Label: export.CombinedName, Stem: export.CombinedName}

func (o *Output) beginCombined() (err error) {
	o.combined = &combined{}
	var to io.Writer = printer{o}
	if o.plan.Dir != "" {
		if o.combined.draft, err = export.Draft(o.path(combinedInput)); err != nil {
			return fmt.Errorf("%s cannot be written: %w", o.path(combinedInput), cause(err))
		}
		to = o.combined.draft
	}
	o.combined.Combination, err = export.Combine(to, o.plan.Format, o.plan.Export)
	return err
}

// printer writes to Stdout past the progress bar.
type printer struct{ *Output }

func (p printer) Write(data []byte) (int, error) {
	return len(data), p.progress.aside(p.plan.Stdout, bytes.NewReader(data))
}

func (c *combined) add(doc *table.Document) error {
	c.documents++
	return c.Add(doc)
}

func (c *combined) discard() {
	if c.draft != nil {
		_ = c.draft.Cleanup() // At worst a hidden file is left.
	}
}

func (o *Output) endCombined() result {
	breaks, err := o.combined.Close()
	if err == nil && o.combined.draft != nil {
		err = o.combined.draft.CloseAtomicallyReplace()
	}
	r := result{in: combinedInput, errors: breaks, tally: Tally{Breaks: len(breaks)}}
	switch refusal, refused := errors.AsType[*export.Refusal](err); {
	case refused:
		r.errors = append(refusal.Reasons, nothingWritten)
		r.tally.FilesToReview = min(o.tally.Tables(), 1)
		o.warnOfOld(&r)
	case fault.KindOf(err) != "":
		r.err = err
	default:
		r.writeErr = err
	}
	return r
}
