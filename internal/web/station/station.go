package station

import (
	"log/slog"
	"net/http"

	"github.com/crossfoot/crossfoot/internal/pipeline"
	"github.com/crossfoot/crossfoot/internal/review"
)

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
	Config
	routes *http.ServeMux
}

// New makes a station. Close it after use.
func New(config Config) *Station {
	return &Station{Config: config, routes: http.NewServeMux()}
}

func (s *Station) ServeHTTP(w http.ResponseWriter, r *http.Request) { s.routes.ServeHTTP(w, r) }

// Close releases the files that the station holds.
func (s *Station) Close() {}
