package jobs

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"github.com/hibiken/asynq"
)

// Kind is the type of a task.
type Kind string

// Start opens the files and fans out Read tasks; the last of those to finish
// queues Assemble; each outlet then gets a Deliver.
const (
	Start    Kind = "crossfoot:start"
	Read     Kind = "crossfoot:read"
	Assemble Kind = "crossfoot:assemble"
	Deliver  Kind = "crossfoot:deliver"
)

// Lane is an Asynq queue.
type Lane string

// The lanes of reading. Later stages go first, so that jobs end in about the order
// they came and few are open at once.
const (
	UrgentLane Lane = "urgent"
	UrgentLong Lane = "urgent-long"
	BulkEnds   Lane = "bulk-ends"
	BulkPages  Lane = "bulk-pages"
	BulkLane   Lane = "bulk"
)

// UrgentLanes and BulkLanes are in order of precedence.
var (
	UrgentLanes = []Lane{UrgentLane, UrgentLong}
	BulkLanes   = []Lane{BulkEnds, BulkPages, BulkLane}
)

// Name is Asynq's name of the lane. The engine is part of it, so that a worker
// takes no task of another version.
func (l Lane) Name(engine string) string {
	if l == Lane(Webhook) || l == Lane(Folder) {
		return "crossfoot:" + string(l)
	}
	return "crossfoot:" + engine + ":" + string(l)
}

const (
	// maxRetries is reached only by workers dying: handlers give up earlier.
	maxRetries = 8
	// MaxDeliveries spans about a day and a half of growing delays.
	MaxDeliveries = 48
	// taskTimeout is a last resort. Each page has its own limit.
	taskTimeout = 12 * time.Hour
)

// Task is the payload of an Asynq task. It holds references only.
type Task struct {
	Version  int      `json:"v"`
	Job      string   `json:"job"`
	Round    int      `json:"round"`
	Priority Priority `json:"priority,omitempty"`
	Pages    []int    `json:"pages,omitempty"`
	Outlet   Outlet   `json:"outlet,omitempty"`
	// Due is the Unix time of a delivery that is made once more.
	Due int64 `json:"due,omitempty"`

	Kind   Kind `json:"-"`
	lane   Lane
	engine string
	// born tells the task from that of a deleted job with the same id, which may still run.
	born time.Time
}

// Task makes a task of the record's round.
func (r *Record) Task(kind Kind, lane Lane, priority Priority) Task {
	return Task{Version: layout, Job: r.ID, Round: r.Round, Priority: priority, Kind: kind, lane: lane, engine: r.Spec.Engine, born: r.Spec.Created}
}

func (r *Record) start(priority Priority) Task {
	if priority == Bulk {
		return r.Task(Start, BulkLane, priority)
	}
	return r.Task(Start, UrgentLane, priority)
}

// ParseTask reads what Enqueue wrote.
func ParseTask(kind string, payload []byte) (Task, error) {
	t := Task{Kind: Kind(kind)}
	if err := json.Unmarshal(payload, &t); err != nil || t.Version != layout {
		return t, fmt.Errorf("the payload of a %s task is not of version %d", kind, layout)
	}
	return t, nil
}

// Enqueue queues a task, unless the same one is waiting or running.
func (q *Queue) Enqueue(ctx context.Context, t Task) error {
	payload, err := json.Marshal(t)
	if err != nil {
		return err
	}
	opts := []asynq.Option{asynq.Queue(t.lane.Name(t.engine)), asynq.Timeout(taskTimeout), asynq.MaxRetry(maxRetries)}
	if t.Kind == Deliver {
		opts = append(opts, asynq.MaxRetry(MaxDeliveries+maxRetries))
	}
	if t.Due != 0 {
		opts = append(opts, asynq.ProcessAt(time.Unix(t.Due, 0)))
	}
	opts = append(opts, asynq.TaskID(t.Job+":"+digest(fmt.Sprint(t.Kind, string(payload), t.born.UnixMicro()))[:12]))
	_, err = q.tasks.EnqueueContext(ctx, asynq.NewTask(string(t.Kind), payload), opts...)
	if errors.Is(err, asynq.ErrTaskIDConflict) {
		return nil
	}
	return err
}
