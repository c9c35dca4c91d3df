package jobs

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/hibiken/asynq"
)

// Backlog is the state of one lane.
type Backlog struct {
	Lane                      Lane
	Waiting, Active, Retrying int
	// Age is how long the oldest waiting task has waited.
	Age time.Duration

	abandoned int
}

// Backlogs describes this engine's lanes and the outlets'.
func (q *Queue) Backlogs(ctx context.Context) ([]Backlog, error) {
	var backlogs []Backlog
	for _, lane := range slices.Concat(UrgentLanes, BulkLanes, []Lane{Lane(Webhook), Lane(Folder)}) {
		backlog, err := q.backlog(ctx, lane)
		if err != nil {
			return nil, q.redisError(err)
		}
		backlogs = append(backlogs, backlog)
	}
	return backlogs, nil
}

// backlog reads Asynq's keys itself. Its inspector would also run MEMORY USAGE, which
// a hosted Redis may forbid.
func (q *Queue) backlog(ctx context.Context, lane Lane) (Backlog, error) {
	prefix, pipe := "asynq:{"+lane.Name(q.Engine)+"}:", q.Redis.TxPipeline()
	// Asynq registers a queue once a process, so a wiped Redis would never hear
	// of it again, and the inspector would deny that it exists.
	pipe.SAdd(ctx, "asynq:queues", lane.Name(q.Engine))
	waiting, active, oldest := pipe.LLen(ctx, prefix+"pending"), pipe.LLen(ctx, prefix+"active"), pipe.LRange(ctx, prefix+"pending", -1, -1)
	retry, scheduled, archived := pipe.ZCard(ctx, prefix+"retry"), pipe.ZCard(ctx, prefix+"scheduled"), pipe.ZCard(ctx, prefix+"archived")
	_, err := pipe.Exec(ctx)
	b := Backlog{Lane: lane, Waiting: int(waiting.Val()), Active: int(active.Val()), Retrying: int(retry.Val() + scheduled.Val()), abandoned: int(archived.Val())}
	for _, id := range oldest.Val() {
		// The task may have been taken since.
		if since, err := q.Redis.HGet(ctx, prefix+"t:"+id, "pending_since").Int64(); err == nil {
			b.Age = time.Since(time.Unix(0, since))
		}
	}
	return b, err
}

// Idle reports whether no reading is waiting, running or due to be tried again.
func Idle(backlogs []Backlog) bool {
	return !slices.ContainsFunc(backlogs, func(b Backlog) bool {
		return b.Lane != Lane(Webhook) && b.Lane != Lane(Folder) && b.Waiting+b.Active+b.Retrying > 0
	})
}

// Abandoned hands over the tasks that Asynq gave up on, with their last error, and
// drops each that settle accepts. Until then such a task blocks its own id.
func (q *Queue) Abandoned(backlogs []Backlog, settle func(Task, string) error) error {
	for _, backlog := range backlogs {
		if backlog.abandoned == 0 {
			continue
		}
		infos, err := q.inspector.ListArchivedTasks(backlog.Lane.Name(q.Engine), asynq.PageSize(1000))
		if err != nil {
			return err
		}
		for _, info := range infos {
			if t, err := ParseTask(info.Type, info.Payload); err == nil {
				if err := settle(t, info.LastErr); err != nil {
					return err
				}
			}
			if err := q.inspector.DeleteTask(info.Queue, info.ID); err != nil && !errors.Is(err, asynq.ErrTaskNotFound) {
				return err
			}
		}
	}
	return nil
}

// Workers counts the processes that read for this engine.
func (q *Queue) Workers() (int, error) {
	servers, err := q.inspector.Servers()
	count := 0
	for _, server := range servers {
		if _, reads := server.Queues[BulkLane.Name(q.Engine)]; reads {
			count++
		}
	}
	return count, err
}
