package jobs

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/crossfoot/crossfoot/internal/fault"
	"github.com/crossfoot/crossfoot/internal/queue/store"
	"github.com/crossfoot/crossfoot/internal/review"
)

// Census is what a check of a whole store found.
type Census struct {
	Jobs, Logs int
	// Orphans are the files that have corrections and no job.
	Orphans []string
	Faults  []string
}

// TakeCensus checks every job and every log of corrections in the store at an address,
// and changes nothing. It looks that files and results are there, and reads neither.
func TakeCensus(ctx context.Context, address string) (c Census, err error) {
	blobs, err := store.Open(ctx, address)
	if err != nil {
		return c, err
	}
	if c.Logs, c.Faults, err = review.NewLog(blobs).Check(ctx); err != nil {
		return c, err
	}
	q, there := &Queue{Store: blobs}, map[string]bool{}
	var ids []string
	for _, dir := range []string{"jobs", "inputs", "results", "uses", correctionsDir} {
		for key, err := range blobs.Walk(ctx, dir) {
			switch parent := path.Dir(key); {
			case err != nil:
				return c, err
			case dir == "jobs" && path.Base(key) == "spec":
				ids = append(ids, path.Base(parent))
			case dir == "uses":
				there[parent] = true
			case dir == correctionsDir && !there[usesDir(path.Base(parent))]:
				c.Orphans = append(c.Orphans, path.Base(parent))
			case dir == "inputs" || dir == "results":
				there[key] = true
			}
		}
	}
	faults := make([]string, len(ids))
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(walkers)
	for i, id := range ids {
		group.Go(func() (err error) {
			faults[i], err = q.examine(ctx, id, there)
			return err
		})
	}
	err = group.Wait()
	c.Jobs, c.Orphans = len(ids), slices.Compact(c.Orphans)
	c.Faults = append(c.Faults, slices.DeleteFunc(faults, func(f string) bool { return f == "" })...)
	return c, err
}

// examine says what is wrong with a job. What the listing lacked may have come since.
func (q *Queue) examine(ctx context.Context, id string, there map[string]bool) (string, error) {
	r, err := q.load(ctx, id)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return "", nil
	case fault.KindOf(err) != "":
		return fmt.Sprintf("job %s: %v", id, err), nil
	case err != nil:
		return "", err
	}
	var needed []string
	for _, input := range r.Spec.Inputs {
		if input.Fault == "" {
			needed = append(needed, InputKey(input.SHA256))
		}
	}
	if r.Job().State == Done {
		needed = append(needed, r.resultKey())
	}
	for _, key := range slices.DeleteFunc(needed, func(key string) bool { return there[key] }) {
		if found, err := q.Store.Exists(ctx, key); !found {
			return fmt.Sprintf("job %s (%s): %s is missing; restore it, or delete the job and submit the file again", id, r.Spec.Name, key), err
		}
	}
	return "", nil
}
