package jobs

import (
	"cmp"
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"strings"

	"github.com/hibiken/asynq"
	"github.com/redis/go-redis/v9"

	"github.com/crossfoot/crossfoot/internal/fault"
	"github.com/crossfoot/crossfoot/internal/pipeline"
	"github.com/crossfoot/crossfoot/internal/queue/store"
)

// layout is the version of the keys in the store and of what they hold.
const layout = 1

const (
	identityKey = "queue.json"
	pairedKey   = "crossfoot:store"
)

// Config says where a queue is.
type Config struct {
	// Redis is a redis://, rediss:// or unix:// address, or host:port.
	Redis string
	// Store is an address for store.Open.
	Store string
	// Engine stands in for pipeline.Engine, to rehearse an upgrade.
	Engine string
}

// Queue is a connection to Redis and the store. It is safe for concurrent use.
type Queue struct {
	Redis  *redis.Client
	Store  *store.Store
	Engine string

	identity  string
	tasks     *asynq.Client
	inspector *asynq.Inspector
}

type identity struct {
	Layout int    `json:"layout"`
	ID     string `json:"id"`
}

// Open connects, and checks that this Redis and this store belong together.
func Open(ctx context.Context, config Config) (*Queue, error) {
	blobs, err := store.Open(ctx, config.Store)
	if err != nil {
		return nil, err
	}
	client, err := dial(config.Redis)
	if err != nil {
		return nil, err
	}
	q := &Queue{
		Redis: client, Store: blobs, Engine: cmp.Or(config.Engine, pipeline.Engine),
		tasks: asynq.NewClientFromRedisClient(client), inspector: asynq.NewInspectorFromRedisClient(client),
	}
	if err := q.pair(ctx); err != nil {
		q.Close()
		return nil, err
	}
	return q, nil
}

// Close drops the connection.
func (q *Queue) Close() { _ = q.Redis.Close() }

// dial keeps the address out of its error, since it may hold a password.
func dial(address string) (*redis.Client, error) {
	if address != "" && !strings.Contains(address, "://") {
		address = "redis://" + address
	}
	opts, err := redis.ParseURL(address)
	if err != nil {
		return nil, fault.New(fault.BadOption, "write --redis like redis://:PASSWORD@HOST:6379/0 (rediss:// for TLS, unix:///PATH for a socket), with signs in the password percent-encoded")
	}
	return redis.NewClient(opts), nil
}

var errStrangers = fault.New(fault.BadOption, "this Redis serves another store; give every process the same --store, or give this store a Redis database of its own (redis://HOST:6379/1)")

func (q *Queue) pair(ctx context.Context) error {
	paired, err := q.Redis.Exists(ctx, pairedKey).Result()
	if err != nil {
		return q.redisError(err)
	}
	var id identity
	err = q.getJSON(ctx, identityKey, &id)
	if errors.Is(err, fs.ErrNotExist) {
		if paired > 0 {
			return errStrangers
		}
		if _, err := q.createJSON(ctx, identityKey, identity{layout, rand.Text()}); err != nil {
			return err
		}
		err = q.getJSON(ctx, identityKey, &id)
	}
	if err != nil {
		return err
	}
	if id.Layout != layout {
		return fmt.Errorf("the store has layout %d and this crossfoot knows %d; upgrade crossfoot", id.Layout, layout)
	}
	q.identity = id.ID
	return q.CheckRedis(ctx)
}

// CheckRedis says why Redis cannot be used, if so.
func (q *Queue) CheckRedis(ctx context.Context) error {
	pipe := q.Redis.TxPipeline()
	pipe.SetNX(ctx, pairedKey, q.identity, 0)
	paired := pipe.Get(ctx, pairedKey)
	if _, err := pipe.Exec(ctx); err != nil {
		return q.redisError(err)
	}
	if paired.Val() != q.identity {
		return errStrangers
	}
	return nil
}

// CheckStore says why the store cannot be read, if so. An unmounted share looks
// like an empty store, which must neither be written to nor pass for one whose jobs
// were deleted.
func (q *Queue) CheckStore(ctx context.Context) error {
	var id identity
	err := q.getJSON(ctx, identityKey, &id)
	if errors.Is(err, fs.ErrNotExist) || err == nil && id.ID != q.identity {
		return errors.New("the store is not the one that was opened; is its folder still mounted?")
	}
	return err
}

func (q *Queue) redisError(err error) error {
	return fmt.Errorf("cannot use Redis at %s: %w", q.Redis.Options().Addr, err)
}

func (q *Queue) getJSON(ctx context.Context, key string, into any) error {
	data, err := q.Store.Get(ctx, key)
	if err != nil {
		return err
	}
	if err := json.Unmarshal(data, into); err != nil {
		return damaged(key, err)
	}
	return nil
}

func damaged(key string, why error) error {
	return fault.New(fault.Damaged, "%s in the store is damaged (%v); delete the job and submit the file again", key, why)
}

func (q *Queue) putJSON(ctx context.Context, key string, value any) error {
	data, err := json.Marshal(value)
	if err != nil {
		return err
	}
	return q.Store.Put(ctx, key, data)
}

// createJSON reports whether this call was the one that made the blob.
func (q *Queue) createJSON(ctx context.Context, key string, value any) (bool, error) {
	data, err := json.Marshal(value)
	if err != nil {
		return false, err
	}
	if err = q.Store.Create(ctx, key, data); errors.Is(err, fs.ErrExist) {
		return false, nil
	}
	return err == nil, err
}

// mark makes an empty blob. Looking first saves a synced write.
func (q *Queue) mark(ctx context.Context, key string) error {
	if there, err := q.Store.Exists(ctx, key); there || err != nil {
		return err
	}
	return q.Store.Put(ctx, key, nil)
}
