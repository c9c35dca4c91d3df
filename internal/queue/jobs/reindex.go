package jobs

import (
	"context"
	"errors"
	"fmt"
	"path"
	"sync"

	"github.com/redis/go-redis/v9"
	"golang.org/x/sync/errgroup"

	"github.com/crossfoot/crossfoot/internal/fault"
)

// walkers hides the round trips to a bucket.
const walkers = 16

// Survey is what a pass over the jobs found.
type Survey struct {
	Jobs, Unfinished int
	// Damaged says which jobs could not be read, and why.
	Damaged []error
}

// Reindex rebuilds Redis from the store: it queues what is unfinished, lists every
// job, and drops entries that the store does not bear out. Workers may keep running.
func (q *Queue) Reindex(ctx context.Context) (Survey, error) {
	if _, err := q.Resume(ctx); err != nil {
		return Survey{}, err
	}
	if err := q.reindexSkips(ctx); err != nil {
		return Survey{}, err
	}
	seen := map[string]bool{}
	survey, err := q.survey(ctx, "jobs", func(key string) string {
		if path.Base(key) != "spec" {
			return ""
		}
		id := path.Base(path.Dir(key))
		seen[id] = true
		return id
	})
	if err != nil {
		return survey, err
	}
	indexed, err := q.Redis.HKeys(ctx, jobsKey).Result()
	for _, id := range indexed {
		if !seen[id] {
			if _, err := q.Advance(ctx, id); err != nil && !errors.Is(err, ErrNoJob) {
				return survey, err
			}
		}
	}
	return survey, err
}

// Resume advances every job that has something left to do.
func (q *Queue) Resume(ctx context.Context) (Survey, error) {
	if err := q.CheckStore(ctx); err != nil {
		return Survey{}, err
	}
	return q.survey(ctx, "open", path.Base)
}

func (q *Queue) survey(ctx context.Context, dir string, idOf func(key string) string) (Survey, error) {
	var survey Survey
	var mu sync.Mutex
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(walkers)
	visit := func(id string) error {
		job, err := q.restore(ctx, id)
		mu.Lock()
		defer mu.Unlock()
		switch {
		case errors.Is(err, ErrNoJob):
		case fault.KindOf(err) != "":
			survey.Damaged = append(survey.Damaged, fmt.Errorf("job %s: %w", id, err))
		case err != nil:
			return err
		case !job.State.Ended():
			survey.Unfinished++
			fallthrough
		default:
			survey.Jobs++
		}
		return nil
	}
	for key, err := range q.Store.Walk(ctx, dir) {
		if err != nil {
			group.Go(func() error { return err })
		} else if id := idOf(key); id != "" {
			group.Go(func() error { return visit(id) })
		}
	}
	err := group.Wait()
	return survey, err
}

// restore is Advance for an index that may be ahead of the store, as it is after
// the store was put back from a backup.
func (q *Queue) restore(ctx context.Context, id string) (Job, error) {
	revision, err := q.Redis.HGet(ctx, revisionsKey, id).Result()
	if err != nil && !errors.Is(err, redis.Nil) {
		return Job{}, q.redisError(err)
	}
	var known int
	var at string
	if _, err := fmt.Sscan(revision, &known, &at); err == nil {
		if r, err := q.Load(ctx, id); err == nil && (len(r.blobs) < known || place(r.Spec.Created, id) != at) {
			if err := q.unindex(ctx, id); err != nil {
				return Job{}, err
			}
		}
	}
	return q.Advance(ctx, id)
}
