package station

import (
	"cmp"
	"context"
	"embed"
	"image"
	"log/slog"
	"net/http"
	"sync"

	"github.com/crossfoot/crossfoot/internal/pipeline"
	"github.com/crossfoot/crossfoot/internal/review"
	"github.com/crossfoot/crossfoot/internal/source/limit"
)

//go:embed assets
var assets embed.FS

const policy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; " +
	"base-uri 'none'; form-action 'none'; frame-ancestors 'none'"

// Config is what a station works with.
type Config struct {
	Host Host
	Log  *review.Log
	// Reader draws pages, and reads the boxes that people draw.
	Reader pipeline.Reader
	Logger *slog.Logger
	// Reviewer is the name offered to a person who has given none.
	Reviewer string
	// Limits bound the memory of a document that is open for review.
	Limits limit.Limits
}

// The caches' bounds. A page of A4 at the resolution of crops takes 9 MB.
const (
	bookBytes       = 192 << 20
	pictureBytes    = 192 << 20
	populationBytes = 64 << 20
	sourcesOnDisk   = 8
)

// Station serves the page at "/" and all else under "/station/".
type Station struct {
	config      Config
	routes      *http.ServeMux
	books       *cache[edition, *document]
	sources     *cache[string, heldSource]
	pictures    *cache[pictureKey, *image.Gray]
	populations *cache[scope, *population]
	recounts    sync.WaitGroup
}

type heldSource struct {
	pipeline.Source
	release func()
}

// New makes a station. Close it after use.
func New(config Config) *Station {
	config.Logger = cmp.Or(config.Logger, slog.Default())
	s := &Station{config: config, routes: http.NewServeMux()}
	s.books = newCache[edition](bookBytes, (*document).bytes, nil)
	s.sources = newCache[string](sourcesOnDisk, func(heldSource) int { return 1 }, s.dropSource)
	s.pictures = newCache[pictureKey](pictureBytes, func(picture *image.Gray) int { return cap(picture.Pix) }, nil)
	s.populations = newCache[scope](populationBytes, (*population).bytes, nil)

	s.routes.HandleFunc("GET /{$}", func(w http.ResponseWriter, r *http.Request) {
		http.ServeFileFS(w, r, assets, "assets/index.html")
	})
	s.routes.Handle("GET /station/assets/", http.StripPrefix("/station/", http.FileServerFS(assets)))
	for pattern, handle := range map[string]handler{
		"GET /station/documents":                     s.inbox,
		"POST /station/documents":                    s.upload,
		"GET /station/documents/{id}":                s.overview,
		"GET /station/documents/{id}/tables/{table}": s.table,
		"GET /station/documents/{id}/entries":        s.history,
		"POST /station/documents/{id}/entries":       s.record,
		"GET /station/documents/{id}/pages/{page}":   s.picture,
		"GET /station/documents/{id}/download":       s.download,
		"POST /station/documents/{id}/retry":         s.retry,
		"DELETE /station/documents/{id}":             s.remove,
		"GET /station/batches":                       s.batches,
		"GET /station/skipped":                       s.skipped,
		"GET /station/download":                      s.downloadBatch,
		"GET /station/reviewer":                      s.reviewer,
		"POST /station/seat":                         s.sit,
		"POST /station/deal":                         s.deal,
		"GET /station/audit":                         s.audit,
	} {
		s.routes.Handle(pattern, s.answering(handle))
	}
	return s
}

func (s *Station) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Content-Security-Policy", policy)
	w.Header().Set("Cache-Control", "no-cache")
	s.routes.ServeHTTP(w, r)
}

// Close waits for the inbox to catch up, and releases the files that the station holds.
func (s *Station) Close() {
	s.recounts.Wait()
	s.sources.clear()
}

// source keeps a document's files on the disk until done is called.
func (s *Station) source(ctx context.Context, id string) (src pipeline.Source, done func(), err error) {
	held, done, err := s.sources.use(id, func() (heldSource, error) {
		src, release, err := s.config.Host.Source(context.WithoutCancel(ctx), id)
		return heldSource{src, release}, err
	})
	return held.Source, done, err
}

func (s *Station) dropSource(held heldSource) {
	for _, file := range held.Files {
		s.config.Reader.Release(file)
	}
	held.release()
}
