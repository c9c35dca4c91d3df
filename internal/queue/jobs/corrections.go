package jobs

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/crossfoot/crossfoot/internal/queue/store"
	"github.com/crossfoot/crossfoot/internal/review"
)

const (
	correctionsDir = "corrections"
	recountsDir    = "recounts"
	// longestWrite is how long after its note a correction may still come.
	longestWrite = 10 * time.Minute
)

// Corrections is the log that people write to.
func (q *Queue) Corrections() *review.Log { return review.NewLog(noting{q.Store}) }

// noting leaves a note before each correction, which stays until the file's jobs have
// been counted again. A process that dies in between thus leaves no stale result.
type noting struct{ *store.Store }

func (n noting) Create(ctx context.Context, key string, data []byte) error {
	if entry, ok := strings.CutPrefix(key, correctionsDir+"/"); ok {
		at, _ := now().MarshalJSON() // The year has four digits.
		if err := n.Put(ctx, recountsDir+"/"+entry, at); err != nil {
			return err
		}
	}
	return n.Store.Create(ctx, key, data)
}

// Corrected notes a job's tally after a correction. Corrections belong to the file,
// so its other jobs are counted again.
func (q *Queue) Corrected(ctx context.Context, r *Record, tally review.Tally) error {
	if r.Job().State != Done {
		return nil
	}
	return q.recount(ctx, r.Spec.SHA256(), func(id string) error {
		// A tally knows nothing of a schema.
		if id != r.ID || r.Spec.Settings.Export.Records != nil {
			return q.countAgain(ctx, id)
		}
		return q.retally(ctx, r, &Summary{Tally: tally, FailedPages: r.End.Summary.FailedPages})
	})
}

// Recount does what Corrected would have, for the corrections whose notes are left.
func (q *Queue) Recount(ctx context.Context) error {
	notes, err := q.Store.List(ctx, recountsDir)
	for _, hash := range hashesOf(notes) {
		err = errors.Join(err, q.recount(ctx, hash, func(id string) error { return q.countAgain(ctx, id) }))
	}
	return err
}

// hashesOf gives the folders of sorted keys.
func hashesOf(keys []string) (hashes []string) {
	for _, key := range keys {
		hashes = append(hashes, strings.Split(key, "/")[1])
	}
	return slices.Compact(hashes)
}

func (q *Queue) recount(ctx context.Context, hash string, count func(id string) error) error {
	// Or a count from before a correction could land on top of the one after it.
	unlock, err := q.Lock(ctx, "recount:"+hash)
	if err != nil {
		return err
	}
	defer unlock()
	notes, err := q.ripeNotes(ctx, hash)
	if err != nil {
		return err
	}
	users, err := q.users(ctx, hash)
	for _, id := range users {
		if failure := count(id); !Final(failure) {
			err = errors.Join(err, failure)
		}
	}
	for _, note := range notes {
		if err == nil {
			err = q.Store.Delete(ctx, note)
		}
	}
	return err
}

// ripeNotes leaves out those whose correction may be about to be written.
func (q *Queue) ripeNotes(ctx context.Context, hash string) (ripe []string, err error) {
	notes, err := q.Store.List(ctx, recountsDir+"/"+hash)
	for _, note := range notes {
		written, err := q.Store.Exists(ctx, correctionsDir+strings.TrimPrefix(note, recountsDir))
		if err != nil {
			return nil, err
		}
		var at time.Time
		if written || q.getJSON(ctx, note, &at) == nil && time.Since(at) > longestWrite {
			ripe = append(ripe, note)
		}
	}
	return ripe, err
}

func (q *Queue) countAgain(ctx context.Context, id string) error {
	r, err := q.Load(ctx, id)
	if err != nil || r.Job().State != Done {
		return err
	}
	result, err := q.Result(ctx, r)
	if err != nil {
		return err
	}
	return q.retally(ctx, r, r.summarize(result))
}

func (q *Queue) retally(ctx context.Context, r *Record, summary *Summary) error {
	return q.change(ctx, r, func() error {
		if err := cmp.Or(q.putJSON(ctx, r.key("reviewed"), summary), q.rewriteFolder(ctx, r)); err != nil {
			return err
		}
		_, err := q.advance(ctx, r.ID)
		return err
	})
}

// lastCorrected is the zero time for a file that has no correction.
func (q *Queue) lastCorrected(ctx context.Context, hash string) (time.Time, error) {
	keys, err := q.Store.List(ctx, review.Prefix(hash))
	if err != nil || len(keys) == 0 {
		return time.Time{}, err
	}
	var last struct{ At time.Time }
	err = q.getJSON(ctx, keys[len(keys)-1], &last)
	// Entries are stamped in whole seconds.
	return last.At.Add(time.Second), err
}

// DeleteCorrections removes the corrections of a file that no job has any more, and
// counts them.
func (q *Queue) DeleteCorrections(ctx context.Context, hash string, dryRun bool) (int, error) {
	unlock, err := q.Lock(ctx, hash)
	if err != nil {
		return 0, err
	}
	defer unlock()
	users, usersErr := q.users(ctx, hash)
	entries, err := q.Store.List(ctx, review.Prefix(hash))
	switch err = cmp.Or(usersErr, err); {
	case err != nil:
		return 0, err
	case len(users) > 0:
		return 0, StateError("job " + users[0] + " has that file; delete the job")
	case len(entries) == 0:
		return 0, StateError("that file has no corrections")
	case dryRun:
		return len(entries), nil
	}
	return len(entries), q.Store.DeleteAll(ctx, review.Prefix(hash))
}
