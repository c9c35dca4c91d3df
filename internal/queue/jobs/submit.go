package jobs

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/crossfoot/crossfoot/internal/fault"
	"github.com/crossfoot/crossfoot/internal/output/export"
	"github.com/crossfoot/crossfoot/internal/pipeline"
	"github.com/crossfoot/crossfoot/internal/source/limit"
)

// Submission is one document for the queue.
type Submission struct {
	// Name is what results call the file. It is never used as a path.
	Name string
	// Paths is one local file, or several to be read as one document.
	Paths    []string
	Settings Settings
	Priority Priority
	// Limits bounds the size of the files. Workers apply their own limits.
	Limits limit.Limits
}

// errChanged says that a file was written to while it was being submitted.
var errChanged = fault.New(fault.Damaged, "the file changed while it was being read; submit it again once it is complete")

// Submit stores the files and queues a job, unless there is one for the same
// bytes and settings. If that one was cancelled, or failed for a reason that may
// have gone, it is tried again.
func (q *Queue) Submit(ctx context.Context, s Submission) (Job, error) {
	spec, err := q.specify(s)
	if err != nil {
		return Job{}, err
	}
	id, err := spec.id()
	if err != nil {
		return Job{}, err
	}
	if err := cmp.Or(q.CheckStore(ctx), q.CheckRedis(ctx)); err != nil {
		return Job{}, err
	}
	if err := q.markUses(ctx, id, spec); err != nil {
		return Job{}, err
	}
	for i, input := range spec.Inputs {
		if err := q.upload(ctx, s.Paths[i], input.SHA256); err != nil {
			if errors.Is(err, errChanged) {
				err = cmp.Or(q.DropStrays(ctx, id, spec), err)
			}
			return Job{}, err
		}
	}
	return q.admit(ctx, id, spec, spec.Name)
}

func (q *Queue) specify(s Submission) (Spec, error) {
	spec := Spec{Engine: q.Engine, Settings: s.Settings, Name: strings.ToValidUTF8(s.Name, "\uFFFD"), Priority: cmp.Or(s.Priority, Auto), Created: now()}
	if !slices.Contains([]Priority{Auto, Urgent, Bulk}, spec.Priority) {
		return spec, fault.New(fault.BadOption, "the priority is %q; use auto, urgent or bulk", s.Priority)
	}
	if len(s.Paths) == 0 {
		return spec, fault.New(fault.Missing, "there is no file to read")
	}
	if err := cmp.Or(s.Settings.Options.Validate(), s.Settings.Export.Validate(export.JSON)); err != nil {
		return spec, err
	}
	for _, path := range s.Paths {
		var input Input
		if len(s.Paths) > 1 {
			input.Name = filepath.Base(path)
		}
		hash, err := pipeline.Hash(pipeline.File{Path: path, Limits: s.Limits})
		if err != nil {
			return spec, input.Blame(err)
		}
		input.SHA256 = hash
		spec.Inputs = append(spec.Inputs, input)
	}
	return spec, nil
}

// Blame names the file in an error, if it is one of several.
func (in Input) Blame(err error) error {
	if in.Name == "" {
		return err
	}
	return fmt.Errorf("%s: %w", in.Name, err)
}

// InputKey is where the store keeps a submitted file.
func InputKey(sha256 string) string { return "inputs/" + sha256 }

func usesDir(sha256 string) string { return "uses/" + sha256 }

// used lists the hashes that a job holds on to: its files' and its own.
func (s Spec) used() []string {
	return slices.Compact(slices.Sorted(slices.Values(append(s.hashes(), s.SHA256()))))
}

func (q *Queue) markUses(ctx context.Context, id string, spec Spec) error {
	for _, hash := range spec.used() {
		if err := q.mark(ctx, usesDir(hash)+"/"+id); err != nil {
			return err
		}
	}
	return nil
}

// upload sends a private copy, so that what lies under a hash always has it.
func (q *Queue) upload(ctx context.Context, path, hash string) error {
	if there, err := q.Store.Exists(ctx, InputKey(hash)); there || err != nil {
		return err
	}
	original, err := os.Open(path)
	if err != nil {
		return errChanged
	}
	defer original.Close()
	copied, err := os.CreateTemp("", "crossfoot-input-")
	if err != nil {
		return err
	}
	defer copied.Close()
	if err := os.Remove(copied.Name()); err != nil {
		return err
	}
	sum := sha256.New()
	size, err := io.Copy(io.MultiWriter(copied, sum), original)
	if err != nil {
		return err
	}
	if hex.EncodeToString(sum.Sum(nil)) != hash {
		return errChanged
	}
	return q.Store.Upload(ctx, InputKey(hash), io.NewSectionReader(copied, 0, size))
}

// admit records a job whose inputs are in the store.
func (q *Queue) admit(ctx context.Context, id string, spec Spec, names ...string) (Job, error) {
	isNew, err := q.createJSON(ctx, specKey(id), spec)
	if err != nil {
		return Job{}, err
	}
	r, err := q.Load(ctx, id)
	if err != nil {
		return Job{}, err
	}
	if err := q.addNames(ctx, r, names); err != nil {
		return Job{}, err
	}
	if !isNew {
		if err := q.revive(ctx, r, spec.Priority); err != nil {
			return Job{}, err
		}
	}
	return q.Advance(ctx, id)
}

func (q *Queue) addNames(ctx context.Context, r *Record, names []string) error {
	for _, name := range names {
		if slices.Contains(r.Names, name) {
			continue
		}
		if _, err := q.createJSON(ctx, jobDir(r.ID)+"/name-"+digest(name), alias{name, now()}); err != nil {
			return err
		}
	}
	return nil
}

// revive does what a person means by submitting a file once more.
func (q *Queue) revive(ctx context.Context, r *Record, priority Priority) error {
	hopeless := []fault.Kind{fault.Damaged, fault.Empty, fault.Unsupported}
	switch {
	case r.End == nil && priority != Bulk && priority != r.Spec.Priority:
		return q.Enqueue(ctx, r.start(priority))
	case r.End == nil:
		return nil
	case r.End.State != Done && !slices.Contains(hopeless, r.End.ErrorKind):
		return q.reopen(ctx, r)
	}
	return q.rewriteFolder(ctx, r)
}

// handful is the most documents that somebody is likely to be waiting for.
const handful = 20

// PriorityAmong is the priority of a document that comes with so many at once.
func PriorityAmong(documents int) Priority {
	if documents > handful {
		return Bulk
	}
	return Auto
}
