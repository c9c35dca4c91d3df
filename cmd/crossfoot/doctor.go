package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"

	"github.com/redis/go-redis/v9"

	"github.com/crossfoot/crossfoot/internal/print/plaintext"
	"github.com/crossfoot/crossfoot/internal/queue/jobs"
	"github.com/crossfoot/crossfoot/internal/queue/store"
	"github.com/crossfoot/crossfoot/internal/review"
	"github.com/crossfoot/crossfoot/internal/source/raster"
	"github.com/crossfoot/crossfoot/ocr"
)

type doctorCmd struct {
	Lang  string `default:"eng" help:"The languages to look for."`
	Redis string `placeholder:"URL" help:"A Redis to check."`
	Store string `placeholder:"URL" help:"A store to check, with every job and correction in it (default: that in --data)."`
	Data  string `placeholder:"DIR" help:"The data folder of serve."`

	correctionFlags
}

// finding is the outcome of one of doctor's checks.
type finding struct {
	subject, state string
	err            error
}

func (c *doctorCmd) Run(ctx context.Context) error {
	findings := []finding{c.tesseract(), pdfium(), c.redis(ctx)}
	if address := c.store(); address != "" {
		state, err := jobs.ExamineStore(ctx, address)
		if findings = append(findings, finding{"Store", "ok: " + state, err}); err == nil {
			findings = append(findings, contents(ctx, address)...)
		}
	}
	if info, err := os.Stat(filepath.Join(c.folder(), "corrections")); err == nil && info.IsDir() {
		logs, faults, err := review.NewLog(store.Folder(c.folder())).Check(ctx)
		findings = append(findings, findingsOf("Corrections", plaintext.Count(logs, "log")+" in "+c.folder(), faults, err)...)
	}
	status := exitDone
	for _, f := range findings {
		if f.err != nil {
			f.state, status = "FAILED: "+f.err.Error(), exitUnread
		}
		fmt.Printf("%-13s %s\n", f.subject, plaintext.Line(f.state))
	}
	return status
}

// store is the one that was named, or else serve's own if it has one.
func (c *doctorCmd) store() string {
	own, _ := (&queueFlags{Data: c.Data}).within("store")
	if _, err := os.Stat(own); err != nil {
		return c.Store
	}
	return cmp.Or(c.Store, own)
}

func contents(ctx context.Context, address string) []finding {
	census, err := jobs.TakeCensus(ctx, address)
	findings := findingsOf("Its contents", plaintext.Count(census.Jobs, "job")+" and "+plaintext.Count(census.Logs, "log")+" of corrections", census.Faults, err)
	for _, hash := range census.Orphans {
		findings = append(findings, finding{"", "corrections are kept for file " + hash + ", which has no job", nil})
	}
	return findings
}

func findingsOf(subject, state string, faults []string, err error) (findings []finding) {
	if len(faults) == 0 || err != nil {
		findings = []finding{{subject, "ok: " + state, err}}
	}
	for _, why := range faults {
		findings = append(findings, finding{subject, "", errors.New(why)})
	}
	return findings
}

func (c *doctorCmd) tesseract() finding {
	version, err := ocr.Check(c.Lang)
	return finding{"Tesseract", "ok: " + version + " with " + c.Lang, err}
}

func pdfium() finding {
	if err := raster.Warm(); err != nil {
		return finding{"PDFium", "", err}
	}
	dir, err := raster.CacheDir()
	return finding{"PDFium", "ok: compiled and kept in " + dir, err}
}

func (c *doctorCmd) redis(ctx context.Context) finding {
	if c.Redis == "" {
		return redisServer()
	}
	redis.SetLogger(silence{})
	state, err := jobs.ExamineRedis(ctx, c.Redis)
	return finding{"Redis", "ok: " + state, err}
}

// redisServer is no failure when it is missing, since only serve needs it.
func redisServer() finding {
	path, err := exec.LookPath("redis-server")
	if err != nil {
		return finding{"redis-server", "not found: serve needs it, or --redis; install the package redis-server", nil}
	}
	return finding{"redis-server", "ok: " + path, nil}
}
