package station

import (
	"cmp"
	"context"
	"embed"
	"image"
	"log/slog"
	"net/http"

	"github.com/crossfoot/crossfoot/internal/pipeline"
	"github.com/crossfoot/crossfoot/internal/review"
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
}

// Station serves the page at "/" and all else under "/station/".
type Station struct {
	config   Config
	routes   *http.ServeMux
	books    *cache[string, *document]
	sources  *cache[string, heldSource]
	pictures *cache[pictureKey, *image.Gray]
}

// document is one of the host's, open for review.
type document struct {
	*review.Book
	opts pipeline.Options
}

type heldSource struct {
	pipeline.Source
	release func()
}

// New makes a station. Close it after use.
func New(config Config) *Station {
	config.Logger = cmp.Or(config.Logger, slog.Default())
	s := &Station{config: config, routes: http.NewServeMux()}
	s.books = newCache[string, *document](16, nil)
	s.sources = newCache[string](4, s.dropSource)
	s.pictures = newCache[pictureKey, *image.Gray](8, nil)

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

// Close releases the files that the station holds.
func (s *Station) Close() { s.sources.clear() }

// open gives a document with its corrections as of now.
func (s *Station) open(ctx context.Context, id string) (*document, review.Result, error) {
	doc, done, err := s.books.use(id, func() (*document, error) {
		machine, opts, err := s.config.Host.Result(context.WithoutCancel(ctx), id)
		return &document{s.config.Log.Open(machine, opts), opts}, err
	})
	if err != nil {
		return nil, review.Result{}, err
	}
	defer done()
	result, err := doc.Result(ctx)
	return doc, result, err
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
