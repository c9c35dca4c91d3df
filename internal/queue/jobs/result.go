package jobs

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path"

	"github.com/crossfoot/crossfoot/internal/review"
	"github.com/crossfoot/crossfoot/table"
)

func resultsDir(id string) string { return "results/" + id }

func (r *Record) resultKey() string { return fmt.Sprintf("%s/%d.json", resultsDir(r.ID), r.Round) }

// Finish ends the round with a result. It reports whether this call ended it.
func (q *Queue) Finish(ctx context.Context, r *Record, doc table.Document) (bool, error) {
	if err := q.CheckStore(ctx); err != nil {
		return false, err
	}
	if err := q.putJSON(ctx, r.resultKey(), doc); err != nil {
		return false, err
	}
	corrected, err := q.correct(ctx, r, doc)
	if err != nil {
		return false, err
	}
	return q.end(ctx, r, End{State: Done, PagesRead: len(r.Plan.Pages), Summary: r.summarize(corrected)})
}

// Reading gives the machine's result, before corrections, under its first name.
func (q *Queue) Reading(ctx context.Context, r *Record) (table.Document, error) {
	var doc table.Document
	switch job := r.Job(); job.State {
	case Done:
	case Failed:
		return doc, StateError("the job failed: " + job.Error)
	default:
		return doc, StateError(fmt.Sprintf("the job is %s, so it has no result", job.State))
	}
	err := q.getJSON(ctx, r.resultKey(), &doc)
	if errors.Is(err, fs.ErrNotExist) {
		err = cmp.Or[error](q.CheckStore(ctx), StateError("the job's result is gone from the store; delete the job and submit the file again"))
	}
	doc.File = r.Spec.Name
	return doc, err
}

// Result gives the result with every correction of its file applied.
func (q *Queue) Result(ctx context.Context, r *Record) (review.Result, error) {
	doc, err := q.Reading(ctx, r)
	if err != nil {
		return review.Result{}, err
	}
	return q.correct(ctx, r, doc)
}

func (q *Queue) correct(ctx context.Context, r *Record, doc table.Document) (review.Result, error) {
	return review.NewLog(q.Store).Correct(ctx, doc, r.Spec.Settings.Options)
}

// Corrected notes a job's tally after a correction. Corrections belong to the file,
// so its other jobs are counted again.
func (q *Queue) Corrected(ctx context.Context, r *Record, tally review.Tally) error {
	if r.Job().State != Done {
		return nil
	}
	var err error
	if r.Spec.Settings.Export.Records == nil {
		err = q.retally(ctx, r, &Summary{Tally: tally, FailedPages: r.End.Summary.FailedPages})
	} else {
		err = q.countAgain(ctx, r.ID) // A tally knows nothing of the schema.
	}
	if err != nil {
		return err
	}
	uses, err := q.Store.List(ctx, usesDir(r.Spec.SHA256()))
	for _, use := range uses {
		if id := path.Base(use); id != r.ID {
			err = errors.Join(err, q.countAgain(ctx, id))
		}
	}
	return err
}

func (q *Queue) countAgain(ctx context.Context, id string) error {
	r, err := q.Load(ctx, id)
	if errors.Is(err, ErrNoJob) || err == nil && r.Job().State != Done {
		return nil
	} else if err != nil {
		return err
	}
	result, err := q.Result(ctx, r)
	if err != nil {
		return err
	}
	return q.retally(ctx, r, r.summarize(result))
}

func (q *Queue) retally(ctx context.Context, r *Record, summary *Summary) error {
	if err := q.putJSON(ctx, r.key("reviewed"), summary); err != nil {
		return err
	}
	if err := q.rewriteFolder(ctx, r); err != nil {
		return err
	}
	_, err := q.Advance(ctx, r.ID)
	return err
}
