package jobs

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"strings"
	"time"

	"github.com/redis/go-redis/v9"
	"golang.org/x/text/unicode/norm"
)

// The index is a hash of jobs as JSON, a hash of their revisions, and a catalogue with
// a short line a job. From the lines come sorted sets of places, and counts, for each
// scope and kind. A scope is a batch or all jobs; a kind is a state, a status or "all".
const (
	jobsKey      = "crossfoot:jobs"
	revisionsKey = "crossfoot:revisions"
	catalogueKey = "crossfoot:catalogue"
	countsKey    = "crossfoot:counts:"
	allJobs      = "all"
	// These two kinds are only counted.
	delivered, copies = "#delivered", "#copies"
)

func setKey[S ~string](name S) string { return "crossfoot:by:" + string(name) }

const placeLength = 14 + 32

// place sorts jobs by age, and serves as the cursor of a list.
func place(created time.Time, id string) string {
	return fmt.Sprintf("%014x%s", max(created.UnixMicro(), 0), id)
}

// line has a job's place, kinds, scopes and names, parted by tabs. A scope stands once
// for each name that the job has in that batch.
func line(job Job, members []Member) string {
	kinds := []string{string(job.State), string(job.Status())}
	if job.Delivered {
		kinds = append(kinds, delivered)
	}
	var scopes []string
	for _, m := range members {
		scopes = append(scopes, scope(m.Batch))
	}
	return strings.Join([]string{place(job.Created, job.ID), strings.Join(kinds, " "), strings.Join(scopes, " "), searchable(strings.Join(job.Names, "\n"))}, "\t")
}

// searchable evens out case, and the two ways in which systems spell an accent.
func searchable(text string) string { return strings.ToLower(norm.NFC.String(text)) }

// indexKeys are the KEYS of both scripts.
var indexKeys = func() []string {
	keys := []string{jobsKey, revisionsKey, catalogueKey, setKey(allJobs)}
	for _, state := range states {
		keys = append(keys, setKey(state))
	}
	for _, status := range statuses {
		keys = append(keys, setKey(status))
	}
	return keys
}()

// A revision is the number of a job's blobs, a space and the job's place. A job that
// was deleted and came again has a later place, and starts with fewer blobs.
const dropEntry = `
local function enter(line, by)
	local place, kinds, scopes = string.match(line, '^(.-)\t(.-)\t(.-)\t')
	local seen = {}
	for scope in string.gmatch(' ' .. scopes .. (scopes == '' and '' or ' '), '(%S*) ') do
		for kind in string.gmatch(seen[scope] and '` + copies + `' or '` + allJobs + ` ' .. kinds, '%S+') do
			local counts, set = '` + countsKey + `' .. scope, 'crossfoot:by:' .. scope .. kind
			if redis.call('HINCRBY', counts, kind, by) == 0 then redis.call('HDEL', counts, kind) end
			if by < 0 then
				redis.call('ZREM', set, place)
			elseif string.sub(kind, 1, 1) ~= '#' then
				redis.call('ZADD', set, 0, place)
			end
		end
		seen[scope] = true
	end
end
local known, place = string.match(redis.call('HGET', KEYS[2], ARGV[1]) or '0 ', '(%d+) (.*)')
if place > ARGV[3] or place == ARGV[3] and tonumber(known) > tonumber(ARGV[2]) then return 0 end
for i = 4, #KEYS do redis.call('ZREM', KEYS[i], place) end
for _, line in ipairs(redis.call('ZRANGEBYLEX', KEYS[3], '[' .. place .. '\t', '(' .. place .. '\n')) do
	enter(line, -1)
	redis.call('ZREM', KEYS[3], line)
end
`

// ARGV: id, number of blobs, place, job, line.
var indexScript = redis.NewScript(dropEntry + `
enter(ARGV[5], 1)
redis.call('ZADD', KEYS[3], 0, ARGV[5])
redis.call('HSET', KEYS[2], ARGV[1], ARGV[2] .. ' ' .. ARGV[3])
return redis.call('HSET', KEYS[1], ARGV[1], ARGV[4])`)

var unindexScript = redis.NewScript(dropEntry + `
redis.call('HDEL', KEYS[2], ARGV[1])
return redis.call('HDEL', KEYS[1], ARGV[1])`)

// afterAll sorts after every place.
const afterAll = "g"

// index lists the job, unless a later record of it is listed already.
func (q *Queue) index(ctx context.Context, r *Record) error {
	added, err := q.write(ctx, q.Redis, r.Job(), r.Members, len(r.blobs)).Bool()
	for _, m := range r.Members {
		err = cmp.Or(err, q.listBatch(ctx, m))
	}
	if err == nil && r.End != nil {
		err = q.Redis.Del(ctx, progressKey(r.ID, r.Round)).Err()
	}
	if err != nil {
		return q.redisError(err)
	}
	if !added {
		return nil
	}
	// The job may have been deleted since it was loaded.
	if there, err := q.Store.Exists(ctx, specKey(r.ID)); there || err != nil {
		return err
	}
	return unindexScript.Run(ctx, q.Redis, indexKeys, r.ID, math.MaxInt32, place(r.Spec.Created, r.ID)).Err()
}

func (q *Queue) write(ctx context.Context, to redis.Scripter, job Job, members []Member, revision int) *redis.Cmd {
	data, _ := json.Marshal(job) // It holds nothing that JSON cannot.
	return indexScript.Run(ctx, to, indexKeys, job.ID, revision, place(job.Created, job.ID), data, line(job, members))
}

func (q *Queue) unindex(ctx context.Context, id string) error {
	return unindexScript.Run(ctx, q.Redis, indexKeys, id, 0, afterAll).Err()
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

// fetch skips, without decoding them, the jobs whose JSON lacks the hint.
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
		if !ok || hint != "" && !strings.Contains(data, hint) {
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
	if len(prefix) >= 32 {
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
