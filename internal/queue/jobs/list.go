package jobs

import (
	"cmp"
	"context"
	"encoding/json"
	"iter"
	"slices"
	"strings"
	"time"

	"github.com/redis/go-redis/v9"

	"github.com/crossfoot/crossfoot/internal/fault"
	"github.com/crossfoot/crossfoot/internal/lazy"
	"github.com/crossfoot/crossfoot/table"
)

// Filter picks jobs. Its zero value picks all.
type Filter struct {
	State  State
	Status table.Status
	// Name is a part of any of the job's names, in any case.
	Name   string
	SHA256 string
	// Since and Before bound the time that a job was created.
	Since, Before time.Time
	// After is the Next of the page before.
	After string
}

// Page is a part of a list, newest first.
type Page struct {
	Jobs []Job `json:"jobs"`
	// Next is empty on the last page.
	Next string `json:"next,omitempty"`
}

// Batches start small for the sake of a first page, and grow for a search.
const firstBatch, largestBatch = 128, 4096

var placePattern = lazy.Regexp(`^[0-9a-f]{46}$`)

// List gives up to limit jobs. Jobs that come or go between two pages cause no
// other job to be skipped or repeated.
func (q *Queue) List(ctx context.Context, f Filter, limit int) (Page, error) {
	page := Page{Jobs: []Job{}}
	for job, err := range q.All(ctx, f) {
		if err != nil {
			return page, err
		}
		if n := len(page.Jobs); n > 0 && n == limit {
			page.Next = place(page.Jobs[n-1].Created, page.Jobs[n-1].ID)
			break
		}
		page.Jobs = append(page.Jobs, job)
	}
	return page, nil
}

// All gives every job that passes the filter, newest first.
func (q *Queue) All(ctx context.Context, f Filter) iter.Seq2[Job, error] {
	return func(yield func(Job, error) bool) {
		if err := f.validate(); err != nil {
			yield(Job{}, err)
			return
		}
		for size := firstBatch; ; size = min(2*size, largestBatch) {
			jobs, last, err := q.batch(ctx, f, size)
			if err != nil {
				yield(Job{}, err)
				return
			}
			for _, job := range jobs {
				if !yield(job, nil) {
					return
				}
			}
			if f.After = last; last == "" {
				return
			}
		}
	}
}

// batch looks at size jobs. It gives the last one's place unless the list ended.
func (q *Queue) batch(ctx context.Context, f Filter, size int) (jobs []Job, last string, err error) {
	set := cmp.Or(string(f.Status), string(f.State), allJobs)
	places, err := q.Redis.ZRevRangeByLex(ctx, setKey(set), f.bounds(size)).Result()
	if err != nil {
		return nil, "", q.redisError(err)
	}
	ids := make([]string, len(places))
	for i, place := range places {
		ids[i] = place[len(place)-32:]
	}
	if len(places) == size {
		last = places[size-1]
	}
	if jobs, err = q.fetch(ctx, ids, f.hint()); err != nil {
		return nil, "", err
	}
	jobs = slices.DeleteFunc(jobs, func(job Job) bool { return !f.passes(job) })
	return jobs, last, q.addProgress(ctx, jobs)
}

func (f Filter) validate() error {
	switch {
	case f.State != "" && !slices.Contains(states, f.State):
		return fault.New(fault.BadOption, "the state is %q; use queued, running, done, failed or cancelled", f.State)
	case f.Status != "" && !slices.Contains(statuses, f.Status):
		return fault.New(fault.BadOption, "the status is %q; use needs_review, unverified, reviewed, verified or no_tables", f.Status)
	case f.After != "" && !placePattern().MatchString(f.After):
		return fault.New(fault.BadOption, "after must be the next of an earlier page")
	}
	return nil
}

func (f Filter) bounds(size int) *redis.ZRangeBy {
	// "g" sorts after every place.
	upper := cmp.Or(f.After, "g")
	if !f.Before.IsZero() {
		upper = min(upper, place(f.Before, ""))
	}
	return &redis.ZRangeBy{Min: "[" + place(f.Since, ""), Max: "(" + upper, Count: int64(size)}
}

// hint is text that the JSON of every job that passes must hold.
func (f Filter) hint() string {
	quoted, _ := json.Marshal(strings.ToLower(cmp.Or(f.SHA256, f.Name))) // A string cannot fail.
	return string(quoted[1 : len(quoted)-1])
}

func (f Filter) passes(job Job) bool {
	named := func(name string) bool { return strings.Contains(strings.ToLower(name), strings.ToLower(f.Name)) }
	return (f.State == "" || job.State == f.State) && (f.Status == "" || job.Status() == f.Status) &&
		(f.SHA256 == "" || strings.EqualFold(job.SHA256, f.SHA256)) && slices.ContainsFunc(job.Names, named)
}

// Counts gives the number of jobs in each state.
func (q *Queue) Counts(ctx context.Context) (map[State]int, error) {
	pipe := q.Redis.Pipeline()
	sizes := map[State]*redis.IntCmd{}
	for _, state := range states {
		sizes[state] = pipe.ZCard(ctx, setKey(state))
	}
	_, err := pipe.Exec(ctx)
	counts := map[State]int{}
	for state, size := range sizes {
		counts[state] = int(size.Val())
	}
	return counts, err
}

// ParseTime reads a bound of a filter: an RFC 3339 time, or a day in UTC.
func ParseTime(text string) (time.Time, error) {
	if text == "" {
		return time.Time{}, nil
	}
	// In a query, the plus of an offset turns into a space unless it is escaped.
	if t, err := time.Parse(time.RFC3339, strings.ReplaceAll(text, " ", "+")); err == nil {
		return t, nil
	}
	t, err := time.Parse(time.DateOnly, text)
	if err != nil {
		return t, fault.New(fault.BadOption, "%q is no time; write it like 2026-03-31 or 2026-03-31T14:00:00Z", text)
	}
	return t, nil
}
