package queue

import (
	"context"
	"errors"
	"io/fs"
	"slices"
	"time"
)

// Outlet is a way for news of an ended job to leave the queue.
type Outlet string

// Each outlet has a lane, served by the processes that were given its address.
const (
	Webhook Outlet = "webhook"
	Folder  Outlet = "folder"
)

// outletLife is how long deliveries pile up for a process that has gone away.
const outletLife = 7 * 24 * time.Hour

const rewriteEvery = 2 * time.Second

func outletKey(outlet Outlet) string { return "outlets/" + string(outlet) }

// Announce says that this process serves an outlet, so that jobs that end on any
// worker are delivered to it. It must be repeated within a week.
func (q *Queue) Announce(ctx context.Context, outlet Outlet) error {
	return q.putJSON(ctx, outletKey(outlet), now())
}

func (q *Queue) outlets(ctx context.Context) ([]Outlet, error) {
	var served []Outlet
	for _, outlet := range []Outlet{Webhook, Folder} {
		var seen time.Time
		if err := q.getJSON(ctx, outletKey(outlet), &seen); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return nil, err
		}
		if time.Since(seen) < outletLife {
			served = append(served, outlet)
		}
	}
	return served, nil
}

func (r *Record) delivery(outlet Outlet) Task {
	t := r.Task(Deliver, Lane(outlet), "")
	t.Outlet = outlet
	return t
}

func (r *Record) sentKey(outlet Outlet) string { return r.key("sent") + "-" + string(outlet) }

// Sent reports whether the round's ending was delivered, or given up on.
func (r *Record) Sent(outlet Outlet) bool { return r.has(r.sentKey(outlet)) }

// MarkSent records that nothing more is owed to an outlet.
func (q *Queue) MarkSent(ctx context.Context, r *Record, outlet Outlet) error {
	if err := q.mark(ctx, r.sentKey(outlet)); err != nil {
		return err
	}
	_, err := q.Advance(ctx, r.ID)
	return err
}

// rewriteFolder has an ended job written again, for a new name or a correction.
func (q *Queue) rewriteFolder(ctx context.Context, r *Record) error {
	served, err := q.outlets(ctx)
	if err != nil || !slices.Contains(served, Folder) {
		return err
	}
	t := r.delivery(Folder)
	// A burst of corrections makes one task.
	t.Again = now().Truncate(rewriteEvery).Add(rewriteEvery)
	return q.Enqueue(ctx, t)
}
