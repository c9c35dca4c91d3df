package station_test

import (
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
)

// wire stands between a tab and its server, and can lose or hold up the changes on it.
type wire struct {
	address string
	// cut loses changes on their way there, and deaf their answers on the way back.
	cut, deaf atomic.Bool
	gate      sync.RWMutex
}

func newWire(t *testing.T, to string) *wire {
	line, onward := &wire{}, httputil.NewSingleHostReverseProxy(must(url.Parse(to)))
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Method == http.MethodPost && strings.HasSuffix(r.URL.Path, "/entries") {
			line.gate.RLock()
			defer line.gate.RUnlock()
			if line.deaf.Load() {
				onward.ServeHTTP(httptest.NewRecorder(), r)
			}
			if line.cut.Load() || line.deaf.Load() {
				panic(http.ErrAbortHandler)
			}
		}
		onward.ServeHTTP(w, r)
	}))
	t.Cleanup(server.Close)
	line.address = server.URL + "/"
	return line
}

// holding holds up all changes until do has ended.
func (w *wire) holding(do func()) {
	w.gate.Lock()
	defer w.gate.Unlock()
	do()
}
