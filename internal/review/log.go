package review

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"

	"golang.org/x/sync/errgroup"

	"github.com/crossfoot/crossfoot/reconcile"
	"github.com/crossfoot/crossfoot/table"
)

// Blobs is where a log is kept. A *store.Store is one.
type Blobs interface {
	// Get fails with fs.ErrNotExist where there is no such key.
	Get(ctx context.Context, key string) ([]byte, error)
	// Create writes all of data or nothing, and fails with fs.ErrExist where the
	// key is taken, also by another process.
	Create(ctx context.Context, key string, data []byte) error
}

// Log holds the corrections of every file, one blob an entry. The numbers of a
// file's entries have no gaps, so reading needs no listing.
type Log struct{ blobs Blobs }

// NewLog keeps a log in blobs.
func NewLog(blobs Blobs) *Log { return &Log{blobs: blobs} }

// Prefix starts the key of every entry of the file with that hash.
func Prefix(sha256 string) string { return "corrections/" + sha256 + "/" }

func key(sha256 string, seq int) string { return fmt.Sprintf("%s%08d.json", Prefix(sha256), seq) }

// Correct applies the file's corrections to the machine's result, which it leaves
// as it is. With no corrections, the result holds doc itself.
func (l *Log) Correct(ctx context.Context, doc table.Document, opts reconcile.Options) (Result, error) {
	entries, err := l.Entries(ctx, doc.SHA256, 0)
	if err != nil {
		return Result{}, err
	}
	return Apply(doc, entries, opts), nil
}

// Entries reads a file's entries that are numbered above after.
func (l *Log) Entries(ctx context.Context, sha256 string, after int) ([]Entry, error) {
	// Most files have no entry, and a few have thousands in a distant store.
	const mostAtOnce = 32
	var entries []Entry
	for count := 1; ; count = min(count*2, mostAtOnce) {
		batch := make([]*Entry, count)
		group, ctx := errgroup.WithContext(ctx)
		for i := range batch {
			seq := after + len(entries) + i + 1
			group.Go(func() (err error) {
				batch[i], err = l.entry(ctx, sha256, seq)
				return err
			})
		}
		if err := group.Wait(); err != nil {
			return nil, err
		}
		for _, e := range batch {
			if e == nil {
				return entries, nil
			}
			entries = append(entries, *e)
		}
	}
}

// entry is nil past the end of the log.
func (l *Log) entry(ctx context.Context, sha256 string, seq int) (*Entry, error) {
	name := key(sha256, seq)
	data, err := l.blobs.Get(ctx, name)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	} else if err != nil {
		return nil, fmt.Errorf("reading %s: %w", name, err)
	}
	var e Entry
	if err := json.Unmarshal(data, &e); err != nil {
		return nil, fmt.Errorf("%s is damaged; restore it from a backup: %w", name, err)
	}
	if e.Version != Version {
		return nil, fmt.Errorf("%s has version %d and this crossfoot reads version %d; upgrade it", name, e.Version, Version)
	}
	return &e, nil
}

// append fails with fs.ErrExist where another writer took the entry's number.
func (l *Log) append(ctx context.Context, sha256 string, e Entry) error {
	data, err := json.Marshal(e)
	if err != nil {
		return err
	}
	return l.blobs.Create(ctx, key(sha256, e.Seq), append(data, '\n'))
}
