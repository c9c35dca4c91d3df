package jobs

import (
	"errors"
	"time"

	"github.com/crossfoot/crossfoot/internal/fault"
	"github.com/crossfoot/crossfoot/internal/output/export"
	"github.com/crossfoot/crossfoot/internal/review"
	"github.com/crossfoot/crossfoot/table"
)

// ErrNoJob says that an id names no job.
var ErrNoJob = errors.New("there is no such job")

// StateError says that a job's state does not allow what was asked.
type StateError string

func (e StateError) Error() string { return string(e) }

// State is where a job stands.
type State string

// A job with failed pages is Done; Failed means that there is no result.
const (
	Queued    State = "queued"
	Running   State = "running"
	Done      State = "done"
	Failed    State = "failed"
	Cancelled State = "cancelled"
)

// states lists every state.
var states = []State{Queued, Running, Done, Failed, Cancelled}

// statuses lists every status that a job that is done can have.
var statuses = []table.Status{table.NeedsReview, table.Unverified, table.Reviewed, table.Verified, table.NoTables}

// Ended reports whether nothing more happens unless a person asks.
func (s State) Ended() bool { return s != Queued && s != Running }

// Priority picks a job's lane.
type Priority string

// An Auto job is urgent if it is short.
const (
	Auto   Priority = "auto"
	Urgent Priority = "urgent"
	Bulk   Priority = "bulk"
)

// Job is a job as the API and the jobs command show it.
type Job struct {
	ID    string `json:"id"`
	State State  `json:"state"`
	// Names are all that the file came under, oldest first.
	Names    []string `json:"names"`
	Batches  []string `json:"batches,omitempty"`
	SHA256   string   `json:"sha256"`
	Engine   string   `json:"engine"`
	Priority Priority `json:"priority"`
	// Round counts from 1, and goes up with each retry that a person asks for.
	Round   int       `json:"round"`
	Created time.Time `json:"created"`
	Started time.Time `json:"started,omitzero"`
	Ended   time.Time `json:"ended,omitzero"`
	// Pages is zero until a worker has opened the file.
	Pages     int        `json:"pages"`
	PagesRead int        `json:"pages_read"`
	Error     string     `json:"error,omitempty"`
	ErrorKind fault.Kind `json:"error_kind,omitempty"`
	// Summary is set once the job is done.
	Summary *Summary `json:"summary,omitempty"`
	// Delivered says that --out and the webhook, whichever there are, have the result as it now stands.
	Delivered bool `json:"delivered,omitempty"`
	// Known is set only in the answer to a submission: the file had this job already.
	Known bool `json:"known,omitempty"`
}

// Summary is a corrected result in a few numbers.
type Summary struct {
	review.Tally
	FailedPages []int `json:"failed_pages,omitempty"`
	// Problems are the first few ways in which the tables miss the job's record schema.
	Problems []string `json:"problems,omitempty"`
}

const mostProblems = 10

func (r *Record) summarize(result review.Result) *Summary {
	s := &Summary{Tally: result.Tally()}
	if opts := r.Spec.Settings.Export; opts.Records != nil {
		if problems := export.Assess(&result.Document, opts).Problems; len(problems) > 0 {
			s.Status, s.Problems = table.NeedsReview, problems[:min(len(problems), mostProblems)]
		}
	}
	for _, p := range result.Document.Pages {
		if p.Outcome == table.PageFailed {
			s.FailedPages = append(s.FailedPages, p.Page)
		}
	}
	return s
}

// Status is that of the result, or empty where there is none.
func (j Job) Status() table.Status {
	if j.Summary == nil {
		return ""
	}
	return j.Summary.Status
}

// now is coarse enough to come back unchanged from JSON and from the index.
func now() time.Time { return time.Now().UTC().Truncate(time.Microsecond) }
