package batch

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"os"
	"path/filepath"

	"golang.org/x/sys/unix"

	"github.com/crossfoot/crossfoot/internal/output/export"
	"github.com/crossfoot/crossfoot/internal/pipeline"
)

const (
	stampVersion   = 1
	stampAttribute = "user.crossfoot"
	stampBytes     = 1024
)

// stamp says what a result was made from and how it came out, so that a resumed run
// can skip it and still count it. It is an extended attribute of the result, or a
// hidden file beside it where the disk has no such attributes. To lose one costs
// only the work again.
type stamp struct {
	Version int `json:"version"`
	// Recipe is a hash of the input, the options and the engine.
	Recipe string `json:"recipe"`
	// Size is that of the result, which tells one that was cut short in copying.
	Size  int64 `json:"size"`
	Tally Tally `json:"tally"`
}

type recipe struct {
	Engine, Name, SHA256, Amendments string
	Format                           export.Format
	Options                          pipeline.Options
	Export                           export.Options
}

func (o *Output) newStamp(ctx context.Context, in Input, hash string) (_ stamp, err error) {
	if o.plan.Dir == "" || o.plan.Combine {
		return stamp{}, nil
	}
	r := recipe{Engine: pipeline.Engine, Name: in.Name, SHA256: hash, Format: o.plan.Format, Options: o.plan.Options, Export: o.plan.Export}
	if o.plan.Amendments != nil {
		if r.Amendments, err = o.plan.Amendments(ctx, hash); err != nil {
			return stamp{}, err
		}
	}
	data, err := json.Marshal(r)
	sum := sha256.Sum256(data)
	return stamp{Version: stampVersion, Recipe: hex.EncodeToString(sum[:])}, err
}

func stampFile(result string) string {
	return filepath.Join(filepath.Dir(result), "."+filepath.Base(result)+".done")
}

func (s stamp) put(result string, size int64) {
	if s.Recipe == "" {
		return
	}
	s.Size = size
	text, _ := json.Marshal(s)
	if unix.Setxattr(result, stampAttribute, text, 0) != nil && export.WriteFile(stampFile(result), text) != nil {
		_ = os.Remove(stampFile(result))
	}
}

func readStamp(result string) (s stamp, ok bool) {
	info, err := os.Stat(result)
	if err != nil {
		return s, false
	}
	text := make([]byte, stampBytes)
	if size, err := unix.Getxattr(result, stampAttribute, text); err == nil {
		text = text[:size]
	} else {
		text, _ = os.ReadFile(stampFile(result))
	}
	return s, json.Unmarshal(text, &s) == nil && s.Version == stampVersion && s.Size == info.Size()
}

// alreadyDone gives the result of an input that Resume skips. One with a failed
// page is tried again.
func (o *Output) alreadyDone(ctx context.Context, in Input, files []pipeline.File) (result, bool) {
	if !o.plan.Resume {
		return result{}, false
	}
	old, ok := readStamp(o.path(in))
	if !ok || old.Tally.PagesFailed > 0 {
		return result{}, false
	}
	_, hashes, err := pipeline.Identify(files)
	if err != nil {
		return result{}, false
	}
	now, err := o.newStamp(ctx, in, pipeline.JoinHashes(hashes))
	r := result{in: in, tally: old.Tally}
	if r.tally.Skipped = 1; r.tally.FilesToReview > 0 {
		r.remarks = []string{"it was done before, and needs review"}
	}
	return r, err == nil && now.Recipe == old.Recipe
}

// Skip reports whether Resume skips the input, and then counts it. [Run] does this
// itself.
func (o *Output) Skip(ctx context.Context, in Input, files []pipeline.File) bool {
	r, done := o.alreadyDone(ctx, in, files)
	return done && o.deliver(ctx, r) == nil
}
