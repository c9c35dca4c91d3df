package jobs

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"io/fs"
	"sync"
	"time"

	"github.com/redis/go-redis/v9"
)

const (
	// leaseTime is how long a claim outlives a process that has died.
	leaseTime = 15 * time.Second
	// choreRest keeps a long chore to a twentieth of the time.
	choreRest = 20
	// Once is the interval of a chore that is due again only if Redis loses its data.
	Once = 100 * 365 * 24 * time.Hour
)

// lease is one process's claim on some keys of Redis, all or none.
type lease struct {
	redis *redis.Client
	keys  []string
	claim string
}

var takeScript = redis.NewScript(`
for _, key in ipairs(KEYS) do
	if (redis.call('GET', key) or ARGV[1]) ~= ARGV[1] then return 0 end
end
for _, key in ipairs(KEYS) do redis.call('SET', key, ARGV[1], 'PX', ARGV[2]) end
return 1`)

var holdScript = redis.NewScript(`
for _, key in ipairs(KEYS) do
	if redis.call('GET', key) == ARGV[1] then redis.call('PEXPIRE', key, ARGV[2]) end
end
return 1`)

func (l lease) take(ctx context.Context) (bool, error) {
	// A claim whose answer is not waited for would stand until it runs out.
	return takeScript.Run(context.WithoutCancel(ctx), l.redis, l.keys, l.claim, leaseTime.Milliseconds()).Bool()
}

// hold keeps the claim for d from now. If that fails it runs out, which is all that can be done.
func (l lease) hold(ctx context.Context, d time.Duration) {
	holdScript.Run(context.WithoutCancel(ctx), l.redis, l.keys, l.claim, d.Milliseconds())
}

// renew keeps the claim until end is called, which says how much longer it is to stand.
func (l lease) renew(ctx context.Context) (end func(time.Duration)) {
	renewing, stop := context.WithCancel(context.WithoutCancel(ctx))
	var renewer sync.WaitGroup
	renewer.Go(func() {
		for Sleep(renewing, leaseTime/3) == nil {
			l.hold(ctx, leaseTime)
		}
	})
	return func(d time.Duration) {
		stop()
		renewer.Wait()
		l.hold(ctx, d)
	}
}

// Chore runs do if it is due, in only one of all the processes. After a success it
// is due again in every, and after a failure at once.
func (q *Queue) Chore(ctx context.Context, name string, every time.Duration, do func(context.Context) error) error {
	l := lease{q.Redis, []string{"crossfoot:chore:" + name}, rand.Text()}
	if mine, err := l.take(ctx); !mine {
		return err
	}
	start, end := time.Now(), l.renew(ctx)
	if err := do(ctx); err != nil {
		end(0)
		return err
	}
	end(max(every, choreRest*time.Since(start)))
	return nil
}

// Lock waits until no other process holds any of the names, and holds them until unlock.
// The store has no transactions, so this is what keeps a delete and a submission apart.
func (q *Queue) Lock(ctx context.Context, names ...string) (unlock func(), err error) {
	l := lease{redis: q.Redis, claim: rand.Text()}
	for _, name := range names {
		l.keys = append(l.keys, "crossfoot:lock:"+name)
	}
	for pause := time.Millisecond; ; pause = min(2*pause, 50*time.Millisecond) {
		switch mine, err := l.take(ctx); {
		case err != nil:
			return nil, q.redisError(err)
		case mine:
			end := l.renew(ctx)
			return func() { end(0) }, nil
		}
		if err := Sleep(ctx, pause); err != nil {
			return nil, err
		}
	}
}

// lockWithFiles locks a job and the files that it may share with others.
func (q *Queue) lockWithFiles(ctx context.Context, id string, spec Spec) (unlock func(), err error) {
	return q.Lock(ctx, append(spec.used(), id)...)
}

// change runs do with the job locked, unless the job was deleted since r was loaded.
// One that came again has the same id, and must not get the ending of the old one.
func (q *Queue) change(ctx context.Context, r *Record, do func() error) error {
	unlock, err := q.Lock(ctx, r.ID)
	if err != nil {
		return err
	}
	defer unlock()
	if err := q.stillThere(ctx, r); err != nil {
		return err
	}
	return do()
}

func (q *Queue) stillThere(ctx context.Context, r *Record) error {
	var spec Spec
	err := q.getJSON(ctx, specKey(r.ID), &spec)
	if errors.Is(err, fs.ErrNotExist) || err == nil && !spec.Created.Equal(r.Spec.Created) {
		return cmp.Or(q.CheckStore(ctx), ErrNoJob)
	}
	return err
}
