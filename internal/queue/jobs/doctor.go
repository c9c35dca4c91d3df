package jobs

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"strings"

	"github.com/redis/go-redis/v9"

	"github.com/crossfoot/crossfoot/internal/queue/store"
)

// ExamineRedis describes the Redis at an address, or says why it will not do.
func ExamineRedis(ctx context.Context, address string) (string, error) {
	client, err := dial(address)
	if err != nil {
		return "", err
	}
	defer client.Close()
	info, err := client.InfoMap(ctx).Result()
	if err != nil {
		return "", fmt.Errorf("cannot use Redis at %s: %w", client.Options().Addr, err)
	}
	return describeRedis(client.Options(), info)
}

func describeRedis(opts *redis.Options, info map[string]map[string]string) (string, error) {
	version := info["Server"]["redis_version"]
	var major, minor int
	if _, err := fmt.Sscanf(version, "%d.%d", &major, &minor); err == nil && major*100+minor < 602 {
		return "", fmt.Errorf("the Redis at %s is %s; 6.2 or later is needed", opts.Addr, version)
	}
	if policy := info["Memory"]["maxmemory_policy"]; info["Memory"]["maxmemory"] != "0" && strings.HasPrefix(policy, "allkeys") {
		return "", fmt.Errorf("the Redis at %s drops keys when it is full (%s); set maxmemory-policy noeviction", opts.Addr, policy)
	}
	description := fmt.Sprintf("%s at %s", version, opts.Addr)
	if info["Persistence"]["aof_enabled"] == "0" {
		description += "; appendonly is off, so after a restart the queue is rebuilt from the store"
	}
	return description, nil
}

// ExamineStore tries all that the queue asks of the store at an address.
func ExamineStore(ctx context.Context, address string) (string, error) {
	blobs, err := store.Open(ctx, address)
	if err != nil {
		return "", err
	}
	key := "probes/" + rand.Text()
	if err := blobs.Create(ctx, key, []byte("first")); err != nil {
		return "", err
	}
	second := blobs.Create(ctx, key, []byte("second"))
	_, getErr := blobs.Get(ctx, key)
	_, listErr := blobs.List(ctx, "probes")
	if err := errors.Join(getErr, listErr, blobs.Delete(ctx, key)); err != nil {
		return "", fmt.Errorf("%w; on S3 the queue needs s3:GetObject, s3:PutObject, s3:DeleteObject and s3:ListBucket", err)
	}
	if !errors.Is(second, fs.ErrExist) {
		return "", errors.Join(errors.New("the store does not refuse to create a key twice (If-None-Match), so a job could end twice; upgrade its server"), second)
	}
	if _, err := blobs.Get(ctx, key); !errors.Is(err, fs.ErrNotExist) {
		return "", errors.Join(errors.New("the store does not say that a missing key is missing; on S3 that takes s3:ListBucket on the whole bucket"), err)
	}
	if err := blobs.CheckRoom(ctx); err != nil {
		return "", err
	}
	return "can be written, read, listed and deleted from", nil
}
