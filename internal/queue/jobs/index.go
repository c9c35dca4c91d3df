package jobs

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/redis/go-redis/v9"
)

// The index is a hash of jobs as JSON, a hash of their revisions, and sorted sets
// of places: one of all jobs, one a state and one a status.
const (
	jobsKey      = "crossfoot:jobs"
	revisionsKey = "crossfoot:revisions"
	allJobs      = "all"
)

func setKey[S ~string](name S) string { return "crossfoot:by:" + string(name) }

// place sorts jobs by age, and serves as the cursor of a list.
func place(created time.Time, id string) string {
	return fmt.Sprintf("%014x%s", max(created.UnixMicro(), 0), id)
}

// indexKeys are the KEYS of both scripts.
var indexKeys = func() []string {
	keys := []string{jobsKey, revisionsKey, setKey(allJobs)}
	for _, state := range states {
		keys = append(keys, setKey(state))
	}
	for _, status := range statuses {
		keys = append(keys, setKey(status))
	}
	return keys
}()

// A revision is the number of a job's blobs, a space and the job's place.
const dropPlaces = `
local known, place = string.match(redis.call('HGET', KEYS[2], ARGV[1]) or '0 ', '(%d+) (.*)')
if tonumber(known) > tonumber(ARGV[2]) then return 0 end
for i = 3, #KEYS do redis.call('ZREM', KEYS[i], place) end
`

// ARGV: id, revision, place, job, the set of its state, the set of its status.
var indexScript = redis.NewScript(dropPlaces + `
for i = 3, #KEYS do
	if i == 3 or KEYS[i] == ARGV[5] or KEYS[i] == ARGV[6] then redis.call('ZADD', KEYS[i], 0, ARGV[3]) end
end
redis.call('HSET', KEYS[2], ARGV[1], ARGV[2] .. ' ' .. ARGV[3])
return redis.call('HSET', KEYS[1], ARGV[1], ARGV[4])`)

var unindexScript = redis.NewScript(dropPlaces + `
redis.call('HDEL', KEYS[2], ARGV[1])
return redis.call('HDEL', KEYS[1], ARGV[1])`)

// index lists the job, unless a later record of it is listed already.
func (q *Queue) index(ctx context.Context, r *Record) error {
	added, err := q.write(ctx, q.Redis, r.Job(), len(r.blobs)).Bool()
	if err != nil {
		return q.redisError(err)
	}
	if r.End != nil {
		if err := q.Redis.Del(ctx, progressKey(r.ID, r.Round)).Err(); err != nil {
			return q.redisError(err)
		}
	}
	if !added {
		return nil
	}
	// The job may have been deleted since it was loaded.
	if there, err := q.Store.Exists(ctx, specKey(r.ID)); there || err != nil {
		return err
	}
	return q.unindex(ctx, r.ID)
}

func (q *Queue) write(ctx context.Context, to redis.Scripter, job Job, revision int) *redis.Cmd {
	data, _ := json.Marshal(job) // It holds nothing that JSON cannot.
	return indexScript.Run(ctx, to, indexKeys, job.ID, revision, place(job.Created, job.ID), data, setKey(job.State), setKey(job.Status()))
}

func (q *Queue) unindex(ctx context.Context, id string) error {
	return unindexScript.Run(ctx, q.Redis, indexKeys, id, 1<<30).Err()
}

// Get shows a job with its progress. One that the index lacks is put back.
func (q *Queue) Get(ctx context.Context, id string) (Job, error) {
	jobs, err := q.indexedJobs(ctx, id)
	if err != nil {
		return Job{}, err
	}
	if len(jobs) == 0 {
		return q.Advance(ctx, id)
	}
	return jobs[0], nil
}

// indexedJobs shows those of the jobs that the index has, in the order asked.
func (q *Queue) indexedJobs(ctx context.Context, ids ...string) ([]Job, error) {
	jobs, err := q.fetch(ctx, ids, "")
	if err != nil {
		return nil, err
	}
	return jobs, q.addProgress(ctx, jobs)
}

// fetch skips, without decoding them, the jobs whose JSON lacks the lower-case hint.
func (q *Queue) fetch(ctx context.Context, ids []string, hint string) ([]Job, error) {
	if len(ids) == 0 {
		return nil, nil
	}
	values, err := q.Redis.HMGet(ctx, jobsKey, ids...).Result()
	if err != nil {
		return nil, q.redisError(err)
	}
	var jobs []Job
	for _, value := range values {
		data, ok := value.(string)
		if !ok || hint != "" && !strings.Contains(strings.ToLower(data), hint) {
			continue
		}
		var job Job
		if err := json.Unmarshal([]byte(data), &job); err != nil {
			return nil, errors.New("the index in Redis is damaged; run crossfoot jobs reindex")
		}
		jobs = append(jobs, job)
	}
	return jobs, nil
}

func (q *Queue) addProgress(ctx context.Context, jobs []Job) error {
	pipe := q.Redis.Pipeline()
	counts := map[int]*redis.IntCmd{}
	for i, job := range jobs {
		if job.State == Running {
			counts[i] = pipe.BitCount(ctx, progressKey(job.ID, job.Round), nil)
		}
	}
	_, err := pipe.Exec(ctx)
	for i, count := range counts {
		jobs[i].PagesRead = int(count.Val())
	}
	return err
}

// Resolve expands the start of an id, as a person would copy it from a list.
func (q *Queue) Resolve(ctx context.Context, prefix string) (string, error) {
	prefix = strings.ToLower(strings.TrimSpace(prefix))
	if idPattern().MatchString(prefix) {
		return prefix, nil
	}
	if len(prefix) < 4 || strings.Trim(prefix, "0123456789abcdef") != "" {
		return "", ErrNoJob
	}
	var found string
	for entries := q.Redis.HScan(ctx, revisionsKey, 0, prefix+"*", 5000).Iterator(); ; entries.Next(ctx) {
		if !entries.Next(ctx) {
			if found == "" {
				return "", cmp.Or(entries.Err(), ErrNoJob)
			}
			return found, entries.Err()
		}
		if found != "" && found != entries.Val() {
			return "", StateError("several jobs start like that; give more of the id")
		}
		found = entries.Val()
	}
}
