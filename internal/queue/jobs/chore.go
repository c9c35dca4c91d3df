package jobs

import (
	"context"
	"crypto/rand"
	"time"

	"github.com/redis/go-redis/v9"
)

const (
	// choreLease is how long a chore stays claimed by a process that has died.
	choreLease = 15 * time.Second
	// choreRest keeps a long chore to a twentieth of the time.
	choreRest = 20
	// Once is the interval of a chore that is due again only if Redis loses its data.
	Once = 100 * 365 * 24 * time.Hour
)

var holdScript = redis.NewScript(`
if redis.call('GET', KEYS[1]) ~= ARGV[1] then return 0 end
return redis.call('PEXPIRE', KEYS[1], ARGV[2])`)

// Chore runs do if it is due, in only one of all the processes. After a success it
// is due again in every, and after a failure at once.
func (q *Queue) Chore(ctx context.Context, name string, every time.Duration, do func(context.Context) error) error {
	key, claim := "crossfoot:chore:"+name, rand.Text()
	if mine, err := q.Redis.SetNX(ctx, key, claim, choreLease).Result(); !mine {
		return err
	}
	hold := func(d time.Duration) error {
		return holdScript.Run(context.WithoutCancel(ctx), q.Redis, []string{key}, claim, d.Milliseconds()).Err()
	}
	start, done := time.Now(), make(chan error)
	go func() { done <- do(ctx) }()
	for {
		select {
		case <-time.After(choreLease / 3):
			_ = hold(choreLease) // At worst the chore is done twice.
		case err := <-done:
			if err != nil {
				_ = hold(0) // The lease runs out anyway.
				return err
			}
			return hold(max(every, choreRest*time.Since(start)))
		}
	}
}
