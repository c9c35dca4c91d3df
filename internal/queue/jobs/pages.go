package jobs

import (
	"bytes"
	"compress/gzip"
	"context"
	"encoding/gob"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"strconv"
	"sync"

	"github.com/crossfoot/crossfoot/page"
)

func pagesDir(id string) string            { return "pages/" + id }
func pageKey(id string, number int) string { return fmt.Sprintf("%s/%06d", pagesDir(id), number) }

// A compressor takes a megabyte, which costs more to set up than a page to pack.
var compressors = sync.Pool{New: func() any {
	w, _ := gzip.NewWriterLevel(io.Discard, gzip.BestSpeed) // The level is valid.
	return w
}}

// PutPage stores a page as gob, which gives back every float and byte exactly.
func (q *Queue) PutPage(ctx context.Context, id string, p page.Page) error {
	var packed bytes.Buffer
	w := compressors.Get().(*gzip.Writer)
	defer compressors.Put(w)
	w.Reset(&packed)
	if err := errors.Join(gob.NewEncoder(w).Encode(p), w.Close()); err != nil {
		return err
	}
	if err := q.CheckStore(ctx); err != nil {
		return err
	}
	return q.Store.Stash(ctx, pageKey(id, p.Number), packed.Bytes())
}

// HasPage reports whether a page has been read.
func (q *Queue) HasPage(ctx context.Context, id string, number int) (bool, error) {
	return q.Store.Exists(ctx, pageKey(id, number))
}

// HasSoundPage is HasPage for a page that may be damaged.
func (q *Queue) HasSoundPage(ctx context.Context, id string, number int) (bool, error) {
	_, err := q.Page(ctx, id, number)
	if errors.Is(err, fs.ErrNotExist) {
		return false, nil
	}
	return err == nil, err
}

// Page gives a stored page. A damaged one is fs.ErrNotExist, to be read again.
func (q *Queue) Page(ctx context.Context, id string, number int) (page.Page, error) {
	packed, err := q.Store.Get(ctx, pageKey(id, number))
	if err != nil {
		return page.Page{}, err
	}
	p, err := unpack(packed)
	if err != nil || p.Version != page.Version {
		return page.Page{}, fs.ErrNotExist
	}
	return p, nil
}

// unpack inflates to the end first, because that is where the checksum is.
func unpack(packed []byte) (p page.Page, err error) {
	r, err := gzip.NewReader(bytes.NewReader(packed))
	if err != nil {
		return p, err
	}
	data, err := io.ReadAll(r)
	if err != nil {
		return p, err
	}
	return p, gob.NewDecoder(bytes.NewReader(data)).Decode(&p)
}

// StoredPages lists the pages that have been read, in order.
func (q *Queue) StoredPages(ctx context.Context, id string) ([]int, error) {
	keys, err := q.Store.List(ctx, pagesDir(id))
	var numbers []int
	for _, key := range keys {
		if number, err := strconv.Atoi(path.Base(key)); err == nil {
			numbers = append(numbers, number)
		}
	}
	return numbers, err
}

func progressKey(id string, round int) string { return fmt.Sprintf("crossfoot:read:%s:%d", id, round) }

// Progress notes pages as read, and reports whether that makes all of them.
func (q *Queue) Progress(ctx context.Context, r *Record, numbers ...int) (bool, error) {
	key := progressKey(r.ID, r.Round)
	pipe := q.Redis.TxPipeline()
	for _, number := range numbers {
		pipe.SetBit(ctx, key, int64(number), 1)
	}
	// A task that outlives its job would otherwise leave the key for good.
	pipe.Expire(ctx, key, outletLife)
	read := pipe.BitCount(ctx, key, nil)
	_, err := pipe.Exec(ctx)
	return int(read.Val()) >= len(r.Plan.Pages), err
}
