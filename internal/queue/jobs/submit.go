package jobs

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"io"
	"os"
	"path"
	"slices"
	"strings"

	"github.com/crossfoot/crossfoot/internal/fault"
	"github.com/crossfoot/crossfoot/internal/output/export"
	"github.com/crossfoot/crossfoot/internal/output/spill"
	"github.com/crossfoot/crossfoot/internal/pipeline"
	"github.com/crossfoot/crossfoot/internal/source/limit"
)

// Submission is one document for the queue.
type Submission struct {
	// Name is what results call the file. It is never used as a path.
	Name string
	// Paths is one local file, or several to be read as one document.
	Paths []string
	// Batch, if set, names the batch that the document comes in.
	Batch    string
	Settings Settings
	Priority Priority
	// Limits bounds the size of the files. Workers apply their own limits.
	Limits limit.Limits
}

// errChanged says that a file was written to while it was being submitted.
var errChanged = fault.New(fault.Damaged, "the file changed while it was being read; submit it again once it is complete")

// Submit stores the files and queues a job, unless there is one for the same
// bytes and settings. If that one was cancelled, or failed for a reason that may
// have gone, it is tried again. A file that is refused is noted in its batch as skipped.
func (q *Queue) Submit(ctx context.Context, s Submission) (Job, error) {
	job, err := q.submit(ctx, s)
	if kind := fault.KindOf(err); kind != "" && kind != fault.BadOption {
		err = cmp.Or(q.Skip(ctx, s.Batch, Skip{Name: s.Name, Why: err.Error()}), err)
	}
	return job, err
}

func (q *Queue) submit(ctx context.Context, s Submission) (Job, error) {
	spec, err := q.specify(s)
	if err != nil {
		return Job{}, err
	}
	var members []Member
	if s.Batch != "" {
		members = []Member{{s.Batch, spec.Name, now()}}
	}
	return q.admit(ctx, spec, []string{spec.Name}, members, func() error {
		for i, input := range spec.Inputs {
			if input.Fault != "" {
				continue
			}
			if err := q.upload(ctx, s.Paths[i], input.SHA256); err != nil {
				return err
			}
		}
		return nil
	})
}

func (q *Queue) specify(s Submission) (Spec, error) {
	spec := Spec{Engine: q.Engine, Settings: s.Settings, Name: strings.ToValidUTF8(s.Name, "\uFFFD"), Priority: cmp.Or(s.Priority, Auto)}
	if !slices.Contains([]Priority{Auto, Urgent, Bulk}, spec.Priority) {
		return spec, fault.New(fault.BadOption, "the priority is %q; use auto, urgent or bulk", s.Priority)
	}
	if len(s.Paths) == 0 {
		return spec, fault.New(fault.Missing, "there is no file to read")
	}
	if err := cmp.Or(CheckBatch(s.Batch), s.Settings.Options.Validate(), s.Settings.Export.Validate(export.JSON)); err != nil {
		return spec, err
	}
	files := make([]pipeline.File, len(s.Paths))
	for i, path := range s.Paths {
		files[i] = pipeline.File{Path: path, Limits: s.Limits}
	}
	files, hashes, err := pipeline.Identify(files)
	for i, file := range files {
		spec.Inputs = append(spec.Inputs, Input{SHA256: hashes[i], Name: file.Name, Fault: file.Fault})
	}
	return spec, err
}

// InputKey is where the store keeps a submitted file.
func InputKey(sha256 string) string { return "inputs/" + sha256 }

func usesDir(sha256 string) string { return "uses/" + sha256 }

// users lists the jobs that need a file.
func (q *Queue) users(ctx context.Context, hash string) ([]string, error) {
	ids, err := q.Store.List(ctx, usesDir(hash))
	for i, key := range ids {
		ids[i] = path.Base(key)
	}
	return ids, err
}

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
	var copied spill.Buffer
	defer copied.Close()
	sum := sha256.New()
	if _, err := io.Copy(io.MultiWriter(&copied, sum), original); err != nil {
		return err
	}
	if hex.EncodeToString(sum.Sum(nil)) != hash {
		return errChanged
	}
	return q.Store.Upload(ctx, InputKey(hash), copied.Reader())
}

// admit records a job once provide has seen to it that its inputs are in the store. No
// delete of the job or of its files can come in between.
func (q *Queue) admit(ctx context.Context, spec Spec, names []string, members []Member, provide func() error) (Job, error) {
	id, err := spec.id()
	if err = cmp.Or(err, q.CheckStore(ctx), q.CheckRedis(ctx)); err != nil {
		return Job{}, err
	}
	unlock, err := q.lockWithFiles(ctx, id, spec)
	if err != nil {
		return Job{}, err
	}
	defer unlock()
	if err := q.markUses(ctx, id, spec); err != nil {
		return Job{}, err
	}
	if err := provide(); Final(err) {
		return Job{}, cmp.Or(q.dropStrays(ctx, id, spec), err)
	} else if err != nil {
		return Job{}, err
	}
	r, known, err := q.create(ctx, id, spec)
	if err != nil {
		return Job{}, err
	}
	if err = cmp.Or(q.addNames(ctx, r, names), q.join(ctx, id, members)); err == nil && known {
		err = cmp.Or(q.putJSON(ctx, activeKey(id), now()), q.revive(ctx, r, spec.Priority))
	}
	if err != nil {
		return Job{}, err
	}
	job, err := q.advance(ctx, id)
	job.Known = known
	return job, err
}

// create makes the job unless it is known. It first clears what a delete that was cut
// short has left, such as the old ending.
func (q *Queue) create(ctx context.Context, id string, spec Spec) (r *Record, known bool, err error) {
	if r, err = q.Load(ctx, id); !errors.Is(err, ErrNoJob) {
		return r, true, err
	}
	if err := q.Store.DeleteAll(ctx, jobDir(id)); err != nil {
		return nil, false, err
	}
	spec.Created = now()
	_, err = q.createJSON(ctx, specKey(id), spec)
	return &Record{ID: id, Spec: spec, Names: []string{spec.Name}, Round: 1}, false, err
}

func (q *Queue) addNames(ctx context.Context, r *Record, names []string) error {
	for _, name := range names {
		if slices.Contains(r.Names, name) {
			continue
		}
		if _, err := q.createJSON(ctx, jobDir(r.ID)+"/name-"+digest(name), Member{Name: name, At: now()}); err != nil {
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
