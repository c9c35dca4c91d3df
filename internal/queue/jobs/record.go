package jobs

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/crossfoot/crossfoot/internal/fault"
)

// Record is all that the store knows of a job, as of its latest round.
type Record struct {
	ID    string
	Spec  Spec
	Names []string
	// Members is empty once a rerun has taken the job's place.
	Members []Member
	Round   int
	// Plan and End are nil until the round has started, and ended.
	Plan *Plan
	End  *End

	// blobs names the job's blobs. They are only ever added to, so their number
	// tells which of two records is the later.
	blobs []string
}

// Plan is what a worker found on opening the files.
type Plan struct {
	At time.Time `json:"at"`
	// Counts holds each file's number of pages, and Pages those to be read.
	Counts []int `json:"counts"`
	Pages  []int `json:"pages"`
	// Faults says, by their index, why files of several could not be opened.
	Faults map[int]string `json:"faults,omitempty"`
}

// End is how a round ended.
type End struct {
	At        time.Time  `json:"at"`
	State     State      `json:"state"`
	Error     string     `json:"error,omitempty"`
	ErrorKind fault.Kind `json:"error_kind,omitempty"`
	PagesRead int        `json:"pages_read"`
	Summary   *Summary   `json:"summary,omitempty"`
	// Outlets are owed news of this ending.
	Outlets []Outlet `json:"outlets,omitempty"`
}

var idPattern = regexp.MustCompile(`^[0-9a-f]{32}$`)

func jobDir(id string) string       { return "jobs/" + id }
func specKey(id string) string      { return jobDir(id) + "/spec" }
func activeKey(id string) string    { return jobDir(id) + "/active" }
func successorKey(id string) string { return jobDir(id) + "/successor" }
func openKey(id string) string      { return "open/" + id }

// key names a blob of the record's round.
func (r *Record) key(kind string) string { return fmt.Sprintf("%s/%s-%d", jobDir(r.ID), kind, r.Round) }

func (r *Record) has(key string) bool { return slices.Contains(r.blobs, key) }

// Load reads a job from the store.
func (q *Queue) Load(ctx context.Context, id string) (*Record, error) {
	if !idPattern.MatchString(id) {
		return nil, ErrNoJob
	}
	r, err := q.load(ctx, id)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, cmp.Or(q.CheckStore(ctx), ErrNoJob)
	}
	return r, err
}

func (q *Queue) load(ctx context.Context, id string) (r *Record, err error) {
	r = &Record{ID: id, Round: 1}
	if err := q.getJSON(ctx, specKey(id), &r.Spec); err != nil {
		return nil, err
	}
	if r.blobs, err = q.Store.List(ctx, jobDir(id)); err != nil {
		return nil, err
	}
	for r.has(fmt.Sprintf("%s/round-%d", jobDir(id), r.Round+1)) {
		r.Round++
	}
	read := func(kind string, into any) {
		if err == nil && r.has(r.key(kind)) {
			err = q.getJSON(ctx, r.key(kind), into)
		}
	}
	read("plan", &r.Plan)
	read("end", &r.End)
	if r.End != nil && r.has(r.key("reviewed")) {
		r.End.Summary = nil // Or what the later one leaves out would stay as it was.
		read("reviewed", &r.End.Summary)
	}
	if err != nil {
		return nil, err
	}
	return r, q.loadNames(ctx, r)
}

func (q *Queue) loadNames(ctx context.Context, r *Record) error {
	aliases, err := q.loadMembers(ctx, r, "name-")
	r.Names = []string{r.Spec.Name}
	for _, alias := range aliases {
		r.Names = append(r.Names, alias.Name)
	}
	if err == nil && !r.has(successorKey(r.ID)) {
		r.Members, err = q.loadMembers(ctx, r, "batch-")
	}
	return err
}

// loadMembers reads the job's blobs of one kind, oldest first. A further name is a member of no batch.
func (q *Queue) loadMembers(ctx context.Context, r *Record, kind string) (members []Member, err error) {
	for _, key := range r.blobs {
		if strings.HasPrefix(path.Base(key), kind) {
			var m Member
			if err := q.getJSON(ctx, key, &m); err != nil {
				return nil, err
			}
			members = append(members, m)
		}
	}
	slices.SortStableFunc(members, func(a, b Member) int { return a.At.Compare(b.At) })
	return members, nil
}

// Job shows the record, without the progress of a round that is under way.
func (r *Record) Job() Job {
	job := Job{
		ID: r.ID, State: Queued, Names: r.Names, SHA256: r.Spec.SHA256(), Engine: r.Spec.Engine,
		Priority: r.Spec.Priority, Round: r.Round, Created: r.Spec.Created,
	}
	if r.Plan != nil {
		job.State, job.Started, job.Pages = Running, r.Plan.At, len(r.Plan.Pages)
	}
	if end := r.End; end != nil {
		job.State, job.Ended, job.PagesRead = end.State, end.At, end.PagesRead
		job.Error, job.ErrorKind, job.Summary = end.Error, end.ErrorKind, end.Summary
		job.Delivered = end.State == Done && r.lastSent(Folder)+r.lastSent(Webhook) != "" && !r.undelivered()
	}
	for _, m := range r.Members {
		if !slices.Contains(job.Batches, m.Batch) {
			job.Batches = append(job.Batches, m.Batch)
		}
	}
	return job
}
