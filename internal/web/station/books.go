package station

import (
	"context"
	"fmt"
	"sync"
	"sync/atomic"
	"time"

	"github.com/crossfoot/crossfoot/internal/pipeline"
	"github.com/crossfoot/crossfoot/internal/review"
	"github.com/crossfoot/crossfoot/internal/source/limit"
)

// edition is one reading of a document. A retry makes another.
type edition struct {
	id    string
	ended time.Time
}

// document is one of the host's, open for review.
type document struct {
	*review.Book
	opts pipeline.Options

	// telling keeps an older tally from reaching the host after a newer one.
	telling sync.Mutex
	told    review.Tally
	// due says that a recount is waiting its turn.
	due atomic.Bool
}

// bytes allows for the machine's reading and two corrected ones, each with its checks.
func (d *document) bytes() int {
	const perCell, perPage = 1600, 1000
	return perCell*review.CountCells(d.Machine()) + perPage*(len(d.Machine().Pages)+1)
}

func (s *Station) book(ctx context.Context, id string) (*document, error) {
	item, err := s.config.Host.Item(ctx, id)
	if err != nil {
		return nil, err
	}
	doc, done, err := s.books.use(edition{id, item.Ended}, func() (*document, error) {
		machine, opts, err := s.config.Host.Result(context.WithoutCancel(ctx), id)
		doc := &document{Book: s.config.Log.Open(machine, opts), opts: opts, told: item.Tally}
		if mb, most := doc.bytes()>>20, s.config.Limits.OrDefault().MemoryMB; mb > most {
			return nil, limit.Exceeded(fmt.Sprintf("reviewing it would take %d MB of memory", mb), most, "--max-memory-mb")
		}
		return doc, err
	})
	if err == nil {
		done()
	}
	return doc, err
}

// open gives a document with its corrections as of now.
func (s *Station) open(ctx context.Context, id string) (*document, review.Result, error) {
	doc, err := s.book(ctx, id)
	if err != nil {
		return nil, review.Result{}, err
	}
	result, err := doc.Result(ctx)
	return doc, result, err
}

// recount tells the host of the document as it is now. It only logs a failure: the
// correction is safe, and the inbox catches up when the document is next opened.
func (s *Station) recount(ctx context.Context, id string, doc *document) {
	doc.telling.Lock()
	defer doc.telling.Unlock()
	doc.due.Store(false)
	result, err := doc.Result(ctx)
	tally := result.Tally()
	if err == nil {
		err = s.config.Host.Corrected(ctx, id, tally)
	}
	if err != nil {
		s.config.Logger.Warn("the inbox was not told of a correction", "job", id, "error", err)
		return
	}
	doc.told = tally
}

func (s *Station) recountSoon(id string, doc *document) {
	if !doc.due.Swap(true) {
		s.recounts.Go(func() { s.recount(context.Background(), id, doc) })
	}
}

// keepTallyTrue recounts a document whose corrections have come by another way.
func (s *Station) keepTallyTrue(ctx context.Context, id string, doc *document, tally review.Tally) {
	if !doc.telling.TryLock() {
		return
	}
	// The host may know better than the tables what their status is: it has the schema.
	tally.Status = doc.told.Status
	stale := doc.told != tally
	if doc.telling.Unlock(); stale {
		s.recount(ctx, id, doc)
	}
}
