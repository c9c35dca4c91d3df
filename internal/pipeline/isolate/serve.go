package isolate

import (
	"context"
	"encoding/gob"
	"os"
	"os/signal"
	"syscall"

	"github.com/crossfoot/crossfoot/internal/pipeline"
)

// IsChild reports whether a [Pool] started this process.
func IsChild() bool { return os.Getenv(childMark) != "" }

// Serve answers the parent's requests with r, then exits. It never returns.
func Serve(r pipeline.Reader) {
	// A service manager signals the whole group; the parent decides when we end.
	signal.Ignore(os.Interrupt, syscall.SIGTERM)
	requests := gob.NewDecoder(os.NewFile(3, "requests"))
	replies := gob.NewEncoder(os.NewFile(4, "replies"))
	next := func(req *request) error {
		for {
			if err := requests.Decode(req); err != nil || req.Op != opRelease {
				return err
			}
			r.Release(req.File)
			*req = request{}
		}
	}
	for {
		var req request
		if next(&req) != nil {
			os.Exit(0)
		}
		var out *reply
		if req.Op == opAssemble {
			out = assembleFor(req.Assembly, next, replies)
		} else {
			out = answer(r, req)
		}
		if replies.Encode(out) != nil {
			os.Exit(1)
		}
	}
}

func answer(r pipeline.Reader, req request) *reply {
	ctx := context.Background()
	var out reply
	var err error
	switch req.Op {
	case opCount:
		out.Count, err = r.Count(ctx, req.File)
	case opRead:
		out.Page, err = r.Read(ctx, req.File, req.Number, req.Options)
	default:
		out.Picture, err = r.Render(ctx, req.File, req.Number, req.DPI)
	}
	if err != nil {
		return failure(err)
	}
	return &out
}
