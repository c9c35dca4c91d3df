package review

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"iter"
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/crossfoot/crossfoot/internal/pipeline"
	"github.com/crossfoot/crossfoot/table"
)

// Blobs is where a log is kept. A *store.Store is one.
type Blobs interface {
	// Get fails with fs.ErrNotExist where there is no such key.
	Get(ctx context.Context, key string) ([]byte, error)
	// Create writes all of data or nothing, and fails with fs.ErrExist where the
	// key is taken, also by another process.
	Create(ctx context.Context, key string, data []byte) error
	// Walk yields the keys under dir, in no set order.
	Walk(ctx context.Context, dir string) iter.Seq2[string, error]
}

// Log holds the corrections of every file, one blob an entry. A file's entries are
// numbered without a gap, so a gap is a loss.
type Log struct{ blobs Blobs }

// NewLog keeps a log in blobs.
func NewLog(blobs Blobs) *Log { return &Log{blobs: blobs} }

const logsDir = "corrections"

// Prefix starts the key of every entry of the file with that hash.
func Prefix(sha256 string) string { return logsDir + "/" + sha256 + "/" }

func key(sha256 string, seq int) string { return fmt.Sprintf("%s%08d.json", Prefix(sha256), seq) }

// Correct applies a file's log to the machine's result, and uses that up: with no copy, it takes no more
// memory than assembling did. A caller who keeps the machine's result opens a [Book].
func (l *Log) Correct(ctx context.Context, doc table.Document, opts pipeline.Options) (Result, error) {
	entries, err := l.Entries(ctx, doc.SHA256)
	if err != nil {
		return Result{}, err
	}
	return applyTo(func(doc table.Document) table.Document { return doc }, doc, entries, opts), nil
}

// Entries reads all that is there of a file's log, in order.
func (l *Log) Entries(ctx context.Context, sha256 string) ([]Entry, error) {
	return l.refresh(ctx, sha256, nil)
}

// refresh is Entries for one who has read the log before. Of the known entries it
// reads only the last, which tells whether the log was deleted and begun again.
func (l *Log) refresh(ctx context.Context, sha256 string, known []Entry) ([]Entry, error) {
	numbers, err := l.numbers(ctx, sha256)
	if err != nil {
		return nil, err
	}
	// Most files have no entry, and a few have thousands in a distant store.
	const mostAtOnce = 32
	entries := make([]Entry, len(numbers))
	group, reading := errgroup.WithContext(ctx)
	group.SetLimit(mostAtOnce)
	for i, seq := range numbers {
		if old := find(known, seq); old != nil && seq != lastSeq(known) {
			entries[i] = *old
			continue
		}
		group.Go(func() (err error) {
			if entries[i], err = l.entry(reading, sha256, seq); errors.Is(err, fs.ErrNotExist) {
				return nil
			}
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	entries = slices.DeleteFunc(entries, func(e Entry) bool { return e.Seq == 0 })
	if last := lastSeq(known); last > 0 && !sameEntry(find(entries, last), find(known, last)) {
		return l.refresh(ctx, sha256, nil)
	}
	return entries, nil
}

func sameEntry(a, b *Entry) bool {
	return a != nil && b != nil && a.Seq == b.Seq && a.At == b.At && a.Place == b.Place && a.New == b.New
}

// numbers lists a file's entries. A listing may miss an entry that is written
// meanwhile and yet show the next, so it asks again for each that seems lost.
func (l *Log) numbers(ctx context.Context, sha256 string) ([]int, error) {
	var listed, numbers []int
	for name, err := range l.blobs.Walk(ctx, Prefix(sha256)) {
		if err != nil {
			return nil, err
		}
		if seq, err := strconv.Atoi(strings.TrimSuffix(path.Base(name), ".json")); err == nil && seq > 0 && name == key(sha256, seq) {
			listed = append(listed, seq)
		}
	}
	slices.Sort(listed)
	next := 1
	for _, seq := range listed {
		for ; next < seq; next++ {
			if _, err := l.blobs.Get(ctx, key(sha256, next)); errors.Is(err, fs.ErrNotExist) {
				break
			}
			numbers = append(numbers, next)
		}
		numbers, next = append(numbers, seq), seq+1
	}
	return numbers, nil
}

func (l *Log) entry(ctx context.Context, sha256 string, seq int) (Entry, error) {
	name := key(sha256, seq)
	data, err := l.blobs.Get(ctx, name)
	if err != nil {
		return Entry{}, fmt.Errorf("reading %s: %w", name, err)
	}
	var e Entry
	if err := json.Unmarshal(data, &e); err != nil {
		return Entry{}, fmt.Errorf("%s is damaged; restore it from a backup: %w", name, err)
	}
	if e.Version != Version {
		return Entry{}, fmt.Errorf("%s has version %d and this crossfoot reads version %d; upgrade it", name, e.Version, Version)
	}
	if e.Seq != seq {
		return Entry{}, fmt.Errorf("%s is damaged, as it holds entry %d; restore it from a backup", name, e.Seq)
	}
	return e, nil
}

// append fails with fs.ErrExist where another writer took the entry's number.
func (l *Log) append(ctx context.Context, sha256 string, e Entry) error {
	data, err := json.Marshal(e)
	if err != nil {
		return err
	}
	return l.blobs.Create(ctx, key(sha256, e.Seq), append(data, '\n'))
}

// Check reads every file's log. It counts them, and words each fault: an entry that
// cannot be read, or a gap that nobody has accepted. The error is the store's.
func (l *Log) Check(ctx context.Context) (logs int, faults []string, err error) {
	hashes := map[string]bool{}
	for name, err := range l.blobs.Walk(ctx, logsDir) {
		if err != nil {
			return 0, nil, err
		}
		if path.Dir(path.Dir(name)) == logsDir {
			hashes[path.Base(path.Dir(name))] = true
		}
	}
	for _, sha256 := range slices.Sorted(maps.Keys(hashes)) {
		entries, err := l.Entries(ctx, sha256)
		if err != nil {
			faults = append(faults, err.Error())
		}
		for _, gap := range gaps(sha256, entries) {
			faults = append(faults, gap.Reason)
		}
	}
	return len(hashes), faults, ctx.Err()
}

// gaps reports each run of missing entries, unless a person has accepted its loss.
func gaps(sha256 string, entries []Entry) []table.Unplaced {
	var found []table.Unplaced
	next := 1
	for _, e := range entries {
		if e.Seq > next && !isWithdrawn(liveEntries(entries), next, "") {
			what := key(sha256, next) + " is"
			if e.Seq > next+1 {
				what = fmt.Sprintf("%s to %s are", key(sha256, next), path.Base(key(sha256, e.Seq-1)))
			}
			found = append(found, table.Unplaced{Seq: next, Action: string(missing), Reason: what + " missing from the log. Restore the log from a backup, or review the document again."})
		}
		next = e.Seq + 1
	}
	return found
}
