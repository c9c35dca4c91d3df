package jobs

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/redis/go-redis/v9"

	"github.com/crossfoot/crossfoot/internal/fault"
	"github.com/crossfoot/crossfoot/internal/output/bundle"
	"github.com/crossfoot/crossfoot/internal/print/plaintext"
	"github.com/crossfoot/crossfoot/internal/review"
	"github.com/crossfoot/crossfoot/table"
)

// ErrNoBatch says that a name is that of no batch.
var ErrNoBatch = errors.New("there is no such batch")

const (
	batchesKey   = "crossfoot:batches"
	batchesDir   = "batches"
	longestBatch = 200
)

// Member says that a job's file came in a batch, and under which name.
type Member struct {
	Batch string    `json:"batch,omitempty"`
	Name  string    `json:"name"`
	At    time.Time `json:"at"`
}

// Skip is a file of a batch that became no job.
type Skip = bundle.Skip

type storedSkip struct {
	Member
	Why string `json:"why"`
}

// CheckBatch says why a text cannot name a batch. The empty one stands for no batch.
func CheckBatch(batch string) error {
	if len(batch) > longestBatch || !utf8.ValidString(batch) || strings.ContainsFunc(batch, unicode.IsControl) ||
		batch != strings.TrimSpace(batch) || batch == "." || batch == ".." {
		return fault.New(fault.BadOption, "%q cannot name a batch; give one line of up to %d bytes, with no space at its ends", batch, longestBatch)
	}
	return nil
}

// BatchFor makes a batch's name of a folder's.
func BatchFor(folder string) string {
	name := plaintext.Line(folder[:min(len(folder), longestBatch)])
	return strings.TrimSpace(strings.ToValidUTF8(name[:min(len(name), longestBatch)], ""))
}

// scope stands for a batch in keys. All jobs together have the empty one.
func scope(batch string) string {
	if batch == "" {
		return ""
	}
	return digest(batch)[:12] + ":"
}

func skipsKey(batch string) string      { return "crossfoot:skips:" + scope(batch) }
func skipsDir(batch string) string      { return batchesDir + "/" + digest(batch) }
func skipKey(batch, name string) string { return skipsDir(batch) + "/" + digest(name) }

// Skip notes a file that was passed over, until one of that name is submitted.
func (q *Queue) Skip(ctx context.Context, batch string, skip Skip) error {
	if err := CheckBatch(batch); err != nil || batch == "" {
		return err
	}
	if err := q.CheckStore(ctx); err != nil {
		return err
	}
	s := storedSkip{Member{batch, strings.ToValidUTF8(skip.Name, "\uFFFD"), now()}, skip.Why}
	if err := q.putJSON(ctx, skipKey(batch, s.Name), s); err != nil {
		return err
	}
	return q.indexSkip(ctx, s)
}

func (q *Queue) indexSkip(ctx context.Context, s storedSkip) error {
	return cmp.Or(q.Redis.HSet(ctx, skipsKey(s.Batch), s.Name, s.Why).Err(), q.listBatch(ctx, s.Member))
}

func (q *Queue) listBatch(ctx context.Context, m Member) error {
	return q.Redis.ZAddGT(ctx, batchesKey, redis.Z{Score: float64(m.At.UnixMilli()), Member: m.Batch}).Err()
}

func (q *Queue) reindexSkips(ctx context.Context) error {
	for key, err := range q.Store.Walk(ctx, batchesDir) {
		var s storedSkip
		if err == nil {
			err = q.getJSON(ctx, key, &s)
		}
		if err == nil {
			err = q.indexSkip(ctx, s)
		}
		if err != nil && !Final(err) && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	return nil
}

// join puts a job in batches.
func (q *Queue) join(ctx context.Context, id string, members []Member) error {
	for _, m := range members {
		if _, err := q.createJSON(ctx, jobDir(id)+"/batch-"+digest(m.Batch+"\n"+m.Name), m); err != nil {
			return err
		}
		if err := cmp.Or(q.Store.Delete(ctx, skipKey(m.Batch, m.Name)), q.Redis.HDel(ctx, skipsKey(m.Batch), m.Name).Err()); err != nil {
			return err
		}
	}
	return nil
}

// dropEmptyBatches lets a batch go with its last job.
func (q *Queue) dropEmptyBatches(ctx context.Context, batches []string) error {
	for _, batch := range batches {
		left, err := q.Redis.Exists(ctx, setKey(scope(batch)+allJobs)).Result()
		if err == nil && left == 0 {
			err = cmp.Or(q.Store.DeleteAll(ctx, skipsDir(batch)), q.Redis.Del(ctx, skipsKey(batch)).Err(), q.Redis.ZRem(ctx, batchesKey, batch).Err())
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// Skipped lists a batch's files that became no job, by name.
func (q *Queue) Skipped(ctx context.Context, batch string) ([]Skip, error) {
	whys, err := q.Redis.HGetAll(ctx, skipsKey(batch)).Result()
	skips := make([]Skip, 0, len(whys))
	for _, name := range slices.Sorted(maps.Keys(whys)) {
		skips = append(skips, Skip{Name: name, Why: whys[name]})
	}
	return skips, err
}

// Account gives the account of a batch, or with no name that of all jobs.
func (q *Queue) Account(ctx context.Context, batch string) (review.Account, error) {
	accounts, err := q.accounts(ctx, batch)
	if err != nil {
		return review.Account{}, err
	}
	if batch != "" && accounts[0].Found == 0 {
		return review.Account{}, ErrNoBatch
	}
	return accounts[0], nil
}

// Batches gives the account of every batch, the one that last got a file first.
func (q *Queue) Batches(ctx context.Context) ([]review.Account, error) {
	batches, err := q.Redis.ZRevRange(ctx, batchesKey, 0, -1).Result()
	if err != nil {
		return nil, q.redisError(err)
	}
	accounts, err := q.accounts(ctx, batches...)
	return slices.DeleteFunc(accounts, func(a review.Account) bool { return a.Found == 0 }), err
}

func (q *Queue) accounts(ctx context.Context, batches ...string) ([]review.Account, error) {
	pipe := q.Redis.Pipeline()
	counts, skips := make([]*redis.MapStringStringCmd, len(batches)), make([]*redis.IntCmd, len(batches))
	for i, batch := range batches {
		counts[i], skips[i] = pipe.HGetAll(ctx, countsKey+scope(batch)), pipe.HLen(ctx, skipsKey(batch))
	}
	if _, err := pipe.Exec(ctx); err != nil {
		return nil, q.redisError(err)
	}
	accounts := make([]review.Account, len(batches))
	for i, batch := range batches {
		count := func(kind string) int {
			n, _ := strconv.Atoi(counts[i].Val()[kind]) // A kind that is missing has none.
			return n
		}
		skipped := int(skips[i].Val())
		accounts[i] = review.Account{
			Batch: batch, Found: count(allJobs) + count(copies) + skipped, Skipped: skipped, Copies: count(copies),
			Queued: count(string(Queued)), Running: count(string(Running)), Failed: count(string(Failed)), Cancelled: count(string(Cancelled)),
			ToReview: count(string(table.NeedsReview)), Unverified: count(string(table.Unverified)), Reviewed: count(string(table.Reviewed)),
			Verified: count(string(table.Verified)), NoTables: count(string(table.NoTables)), Delivered: count(delivered),
		}
	}
	return accounts, nil
}
