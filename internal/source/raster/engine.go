package raster

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"sync"

	"github.com/klippa-app/go-pdfium"
	"github.com/klippa-app/go-pdfium/webassembly"
	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/api"
	"github.com/tetratelabs/wazero/experimental"
)

// CacheDir is where PDFium's compiled code is kept: $CROSSFOOT_CACHE, or
// crossfoot in the user's cache folder. It cuts a start from 5 s to 0.15 s.
func CacheDir() (string, error) {
	user, err := os.UserCacheDir()
	if dir := os.Getenv("CROSSFOOT_CACHE"); dir != "" || err == nil {
		return cmp.Or(dir, filepath.Join(user, "crossfoot")), nil
	}
	return "", err
}

// Warm compiles PDFium into the cache, and says why if it cannot be kept there.
func Warm() error {
	if _, err := engine(); err != nil {
		return err
	}
	dir, err := CacheDir()
	if err != nil {
		return err
	}
	return writable(dir)
}

func writable(dir string) error {
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return err
	}
	probe, err := os.CreateTemp(dir, "probe")
	if err != nil {
		return err
	}
	return cmp.Or(probe.Close(), os.Remove(probe.Name()))
}

var engine = sync.OnceValues(func() (pdfium.Pool, error) {
	config := wazero.NewRuntimeConfig().WithCoreFeatures(api.CoreFeaturesV2 | experimental.CoreFeaturesExceptionHandling)
	if dir, err := CacheDir(); err == nil {
		if cache, err := wazero.NewCompilationCacheWithDir(dir); err == nil {
			if pool, err := startEngine(config.WithCompilationCache(cache)); err == nil {
				return pool, nil
			}
		}
	}
	// A cache that is damaged or cannot be written costs time only.
	return startEngine(config)
})

func startEngine(config wazero.RuntimeConfig) (pdfium.Pool, error) {
	pool, err := webassembly.Init(webassembly.Config{
		Context:       experimental.WithMemoryAllocator(context.Background(), experimental.MemoryAllocatorFunc(reserve)),
		MaxTotal:      -1,
		RuntimeConfig: config,
		// By default PDFium would see the whole disk and write to our output.
		FSConfig: wazero.NewFSConfig(),
		Stdout:   io.Discard,
		Stderr:   io.Discard,
	})
	if err != nil {
		return nil, fmt.Errorf("start PDFium: %w", err)
	}
	return pool, nil
}
