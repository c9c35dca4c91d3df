package jobs

import (
	"cmp"
	"context"
	"iter"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/redis/go-redis/v9"

	"github.com/crossfoot/crossfoot/internal/fault"
	"github.com/crossfoot/crossfoot/table"
)

// Filter picks jobs. Its zero value picks all.
type Filter struct {
	State  State
	Status table.Status
	// Name is a part of any of the job's names, in any case.
	Name   string
	SHA256 string
	Batch  string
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

// Stretches of a set start short for the sake of a first page, and grow for a search.
const firstStretch, longestStretch = 128, 16384

var placePattern = regexp.MustCompile(`^[0-9a-f]{46}$`)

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
		for size := firstStretch; ; size = min(4*size, longestStretch) {
			ids, last, err := q.stretch(ctx, f, size)
			if err != nil {
				yield(Job{}, err)
				return
			}
			for some := range slices.Chunk(ids, firstStretch) {
				if !q.yieldPassing(ctx, f, some, yield) {
					return
				}
			}
			if f.After = last; last == "" {
				return
			}
		}
	}
}

// stretch looks at size jobs, and gives the ids of those that may pass. A search goes
// through the catalogue, which has the names. last is empty where the list ended.
func (q *Queue) stretch(ctx context.Context, f Filter, size int) (ids []string, last string, err error) {
	kind, batch, name := cmp.Or(string(f.Status), string(f.State)), scope(f.Batch), searchable(f.Name)
	key := setKey(batch + cmp.Or(kind, allJobs))
	if name != "" {
		key = catalogueKey
	}
	lines, err := q.Redis.ZRevRangeByLex(ctx, key, f.bounds(size)).Result()
	if err != nil {
		return nil, "", q.redisError(err)
	}
	for _, line := range lines {
		kinds, rest, _ := strings.Cut(strings.TrimPrefix(line[placeLength:], "\t"), "\t")
		scopes, names, _ := strings.Cut(rest, "\t")
		if name == "" || strings.Contains(names, name) && strings.Contains(scopes, batch) && (kind == "" || slices.Contains(strings.Fields(kinds), kind)) {
			ids = append(ids, line[placeLength-32:placeLength])
		}
	}
	if len(lines) == size {
		last = lines[size-1][:placeLength]
	}
	return ids, last, nil
}

func (q *Queue) yieldPassing(ctx context.Context, f Filter, ids []string, yield func(Job, error) bool) bool {
	jobs, err := q.fetch(ctx, ids, strings.ToLower(f.SHA256))
	jobs = slices.DeleteFunc(jobs, func(job Job) bool { return !f.passes(job) })
	if err = cmp.Or(err, q.addProgress(ctx, jobs)); err != nil {
		yield(Job{}, err)
		return false
	}
	return !slices.ContainsFunc(jobs, func(job Job) bool { return !yield(job, nil) })
}

func (f Filter) validate() error {
	switch {
	case f.State != "" && !slices.Contains(states, f.State):
		return fault.New(fault.BadOption, "the state is %q; use queued, running, done, failed or cancelled", f.State)
	case f.Status != "" && !slices.Contains(statuses, f.Status):
		return fault.New(fault.BadOption, "the status is %q; use needs_review, unverified, reviewed, verified or no_tables", f.Status)
	case f.After != "" && !placePattern.MatchString(f.After):
		return fault.New(fault.BadOption, "after must be the next of an earlier page")
	}
	return nil
}

func (f Filter) bounds(size int) *redis.ZRangeBy {
	upper := cmp.Or(f.After, afterAll)
	if !f.Before.IsZero() {
		upper = min(upper, place(f.Before, ""))
	}
	return &redis.ZRangeBy{Min: "[" + place(f.Since, ""), Max: "(" + upper, Count: int64(size)}
}

func (f Filter) passes(job Job) bool {
	return (f.State == "" || job.State == f.State) && (f.Status == "" || job.Status() == f.Status) &&
		(f.SHA256 == "" || strings.EqualFold(job.SHA256, f.SHA256))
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
