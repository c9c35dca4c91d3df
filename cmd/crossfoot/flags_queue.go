package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"github.com/redis/go-redis/v9"

	"github.com/crossfoot/crossfoot/internal/fault"
	"github.com/crossfoot/crossfoot/internal/queue/jobs"
	"github.com/crossfoot/crossfoot/internal/queue/redisd"
)

// queueFlags say where a queue is.
type queueFlags struct {
	Redis string `group:"Queue" placeholder:"URL" help:"redis://:PASSWORD@HOST:6379/0, rediss:// for TLS, or unix:///PATH (default: the private Redis in --data)."`
	Store string `group:"Queue" placeholder:"URL" help:"file:///FOLDER or s3://BUCKET/PREFIX (default: a folder in --data)."`
	Data  string `group:"Queue" placeholder:"DIR" help:"Where serve keeps its own Redis and store (default: ~/.local/share/crossfoot)."`
}

// within names a folder in the data folder.
func (f *queueFlags) within(name string) (string, error) {
	if f.Data != "" {
		return filepath.Join(f.Data, name), nil
	}
	if shared := os.Getenv("XDG_DATA_HOME"); shared != "" {
		return filepath.Join(shared, "crossfoot", name), nil
	}
	home, err := os.UserHomeDir()
	if err != nil {
		return "", fault.New(fault.BadOption, "there is no home folder; give --data DIR")
	}
	return filepath.Join(home, ".local", "share", "crossfoot", name), nil
}

// open connects to the queue that the flags name, or to that of a serve on this
// machine.
func (f *queueFlags) open(ctx context.Context) (*jobs.Queue, error) {
	if f.Redis != "" {
		if f.Store == "" && f.Data == "" {
			return nil, fault.New(fault.BadOption, "--redis needs --store, the same for every process of the queue")
		}
		return f.connect(ctx, f.Redis)
	}
	dir, err := f.within("redis")
	if err != nil {
		return nil, err
	}
	address, err := redisd.Find(dir)
	if errors.Is(err, fs.ErrPermission) {
		return nil, fault.New(fault.BadOption, "%s belongs to another user; run this as that user, or with sudo", filepath.Dir(dir))
	}
	if err != nil {
		return nil, fault.New(fault.BadOption, "no crossfoot serve is running on %s; start one, or give its --data, or --redis and --store", filepath.Dir(dir))
	}
	return f.connect(ctx, address)
}

func (f *queueFlags) connect(ctx context.Context, address string) (*jobs.Queue, error) {
	redis.SetLogger(silence{})
	folder, err := f.within("store")
	if err != nil && f.Store == "" {
		return nil, err
	}
	return jobs.Open(ctx, jobs.Config{Redis: address, Store: cmp.Or(f.Store, folder)})
}

// silence keeps the Redis client from printing each failed dial that it also returns.
type silence struct{}

func (silence) Printf(context.Context, string, ...any) {}

// age is a duration that may also be given in days.
type age time.Duration

func (a *age) UnmarshalText(text []byte) error {
	d, err := time.ParseDuration(string(text))
	if number, inDays := strings.CutSuffix(string(text), "d"); inDays {
		var days uint64
		days, err = strconv.ParseUint(number, 10, 16)
		d = time.Duration(days) * 24 * time.Hour
	}
	if *a = age(d); err != nil || d < 0 {
		return fmt.Errorf("%q is no age; write it like 30d or 12h", text)
	}
	return nil
}
