package main

import (
	"context"
	"fmt"
	"os/exec"

	"github.com/redis/go-redis/v9"

	"github.com/crossfoot/crossfoot/internal/queue/jobs"
	"github.com/crossfoot/crossfoot/internal/source/raster"
	"github.com/crossfoot/crossfoot/ocr"
)

type doctorCmd struct {
	Lang  string `default:"eng" help:"The languages to look for."`
	Redis string `placeholder:"URL" help:"A Redis to check."`
	Store string `placeholder:"URL" help:"A store to check."`
}

// finding is the outcome of one of doctor's checks.
type finding struct {
	subject, state string
	err            error
}

func (c *doctorCmd) Run(ctx context.Context) error {
	findings := []finding{c.tesseract(), pdfium(), c.redis(ctx)}
	if c.Store != "" {
		state, err := jobs.ExamineStore(ctx, c.Store)
		findings = append(findings, finding{"Store", "ok: " + state, err})
	}
	status := exitDone
	for _, f := range findings {
		if f.err != nil {
			f.state, status = "FAILED: "+f.err.Error(), exitUnread
		}
		fmt.Printf("%-13s %s\n", f.subject, f.state)
	}
	return status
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
