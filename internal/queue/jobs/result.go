package jobs

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"

	"github.com/crossfoot/crossfoot/internal/output/docjson"
	"github.com/crossfoot/crossfoot/internal/output/spill"
	"github.com/crossfoot/crossfoot/internal/queue/store"
	"github.com/crossfoot/crossfoot/internal/review"
	"github.com/crossfoot/crossfoot/table"
)

func resultsDir(id string) string { return "results/" + id }

func (r *Record) resultKey() string { return fmt.Sprintf("%s/%d.json", resultsDir(r.ID), r.Round) }

// Finish ends the round with a result, which it uses up. It reports whether this call ended it.
func (q *Queue) Finish(ctx context.Context, r *Record, doc table.Document) (ended bool, err error) {
	var text spill.Buffer
	defer text.Close()
	if err := docjson.Write(&text, &doc); err != nil {
		return false, err
	}
	err = q.change(ctx, r, func() error {
		if err := q.Store.Upload(ctx, r.resultKey(), text.Reader()); err != nil {
			return err
		}
		corrected, err := q.correct(ctx, r, doc)
		if err == nil {
			ended, err = q.putEnd(ctx, r, End{State: Done, PagesRead: len(r.Plan.Pages), Summary: r.summarize(corrected)})
		}
		return err
	})
	return ended, err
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
	doc, err := readResult(ctx, q.Store, r.resultKey())
	if errors.Is(err, fs.ErrNotExist) {
		err = cmp.Or[error](q.CheckStore(ctx), StateError("the job's result is gone from the store; delete the job and submit the file again"))
	}
	doc.File = r.Spec.Name
	return doc, err
}

// readResult fetches the text whole first, so that an outage does not pass for damage.
func readResult(ctx context.Context, blobs *store.Store, key string) (table.Document, error) {
	stored, err := blobs.Reader(ctx, key)
	if err != nil {
		return table.Document{}, err
	}
	defer stored.Close()
	var text spill.Buffer
	defer text.Close()
	if _, err := io.Copy(&text, stored); err != nil {
		return table.Document{}, fmt.Errorf("store: read %s: %w", key, err)
	}
	doc, err := docjson.Read(text.Reader())
	if err != nil {
		return doc, damaged(key, err)
	}
	return doc, nil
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
	return q.Corrections().Correct(ctx, doc, r.Spec.Settings.Options)
}
