package station

import (
	"context"
	"io"
	"net/http"
	"time"

	"github.com/crossfoot/crossfoot/internal/output/bundle"
	"github.com/crossfoot/crossfoot/internal/pipeline"
	"github.com/crossfoot/crossfoot/internal/review"
	"github.com/crossfoot/crossfoot/table"
)

// Host is where the station's documents come from: the queue, or local files.
// An unknown id is fs.ErrNotExist, and bad input is an error of package fault.
// The empty batch stands for all documents.
type Host interface {
	// Items lists up to limit documents, and gives the After of the next page, if there is one.
	Items(ctx context.Context, filter Filter, limit int) (items []Item, next string, err error)
	Item(ctx context.Context, id string) (Item, error)
	// Account is zero for a batch that has no file yet.
	Account(ctx context.Context, batch string) (review.Account, error)
	Batches(ctx context.Context) ([]review.Account, error)
	// Skipped lists a batch's files that became no document.
	Skipped(ctx context.Context, batch string) ([]bundle.Skip, error)

	// Submit takes an upload, and returns before it has been read. It is known where
	// the same file had come before.
	Submit(ctx context.Context, batch, name string, content io.Reader) (item Item, known bool, err error)
	Retry(ctx context.Context, id string) error
	// Remove keeps the file's corrections.
	Remove(ctx context.Context, id string) error

	// Result gives the machine's reading, without corrections and with File set,
	// and the options that it was made with.
	Result(ctx context.Context, id string) (table.Document, pipeline.Options, error)
	// Source puts the document's files on the local disk until release is called.
	Source(ctx context.Context, id string) (src pipeline.Source, release func(), err error)
	// Corrected tells the host what Items should say of the document from now on.
	Corrected(ctx context.Context, id string, tally review.Tally) error
	// Download answers with the corrected result, in the format that the request's
	// "format" parameter names.
	Download(w http.ResponseWriter, r *http.Request, id string)
	// DownloadBatch answers with a zip of such results, or with "combine" as one.
	DownloadBatch(w http.ResponseWriter, r *http.Request, batch string)

	// Seats lets change read and write who is at work. No other call, of any server, comes between.
	Seats(ctx context.Context, change func(Seats)) error
}

// Filter picks documents. Its zero value picks all.
type Filter struct {
	Batch string
	// Name is a part of any of a document's names, in any case.
	Name   string
	State  string
	Status table.Status
	After  string
}

// Item is one line of the inbox.
type Item struct {
	ID string `json:"id"`
	// Names are all that the file came under, oldest first.
	Names   []string `json:"names"`
	Batches []string `json:"batches,omitempty"`
	SHA256  string   `json:"-"`
	// State is queued, running, done, failed or cancelled.
	State     string    `json:"state"`
	Error     string    `json:"error,omitempty"`
	Pages     int       `json:"pages"`
	PagesDone int       `json:"pages_done"`
	Submitted time.Time `json:"submitted"`
	// Ended tells one reading of the document from the next.
	Ended time.Time `json:"-"`
	// Tally is that of the corrected result, once State is done.
	Tally       review.Tally `json:"tally"`
	FailedPages int          `json:"failed_pages"`
	// Problems say how the result misses its record schema.
	Problems []string `json:"problems,omitempty"`
}
