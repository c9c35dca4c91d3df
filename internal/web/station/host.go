package station

import (
	"context"
	"io"
	"net/http"
	"time"

	"github.com/crossfoot/crossfoot/internal/pipeline"
	"github.com/crossfoot/crossfoot/internal/review"
	"github.com/crossfoot/crossfoot/table"
)

// Host is where the station's documents come from: the queue, or local files.
// An unknown id is fs.ErrNotExist, and bad input is an error of package fault.
type Host interface {
	// Items lists up to limit documents. Where there are more, those that need
	// review or are unfinished go first.
	Items(ctx context.Context, limit int) ([]Item, error)
	// Submit takes an upload, and returns before it has been read.
	Submit(ctx context.Context, name string, content io.Reader) (id string, err error)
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
}

// Item is one line of the inbox.
type Item struct {
	ID   string `json:"id"`
	Name string `json:"name"`
	// State is queued, running, done, failed or cancelled.
	State     string    `json:"state"`
	Error     string    `json:"error,omitempty"`
	Pages     int       `json:"pages"`
	PagesDone int       `json:"pages_done"`
	Submitted time.Time `json:"submitted"`
	// Tally is that of the corrected result, once State is done.
	Tally review.Tally `json:"tally"`
	// Problems say how the result misses its record schema.
	Problems []string `json:"problems,omitempty"`
}
