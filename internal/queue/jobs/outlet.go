package jobs

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strconv"
	"strings"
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

func (r *Record) sentKey(t Task) string {
	return fmt.Sprintf("%s-%s-%d", r.key("sent"), t.Outlet, t.Due)
}

// Sent reports whether a delivery was made, or given up on.
func (r *Record) Sent(t Task) bool { return r.has(r.sentKey(t)) }

// missed ends the key of a note that a delivery was given up on.
const missed = "-missed"

// MarkSent records that a delivery is no longer owed, and whether it was made.
func (q *Queue) MarkSent(ctx context.Context, r *Record, t Task, made bool) error {
	return q.change(ctx, r, func() error {
		if !made {
			if err := q.mark(ctx, r.sentKey(t)+missed); err != nil {
				return err
			}
		}
		if err := q.mark(ctx, r.sentKey(t)); err != nil {
			return err
		}
		_, err := q.advance(ctx, r.ID)
		return err
	})
}

// lastSent is the key of the latest note on an outlet, if there is one.
func (r *Record) lastSent(outlet Outlet) string {
	for _, key := range slices.Backward(r.blobs) {
		if strings.HasPrefix(key, r.key("sent")+"-"+string(outlet)) {
			return key
		}
	}
	return ""
}

// undelivered reports whether an ended round's news is still owed, or never arrived.
func (r *Record) undelivered() bool {
	return len(r.owed()) > 0 || strings.HasSuffix(r.lastSent(Folder), missed) || strings.HasSuffix(r.lastSent(Webhook), missed)
}

// rewriteFolder owes the folder an ended job once more, for a new name or a
// correction. The debt is in the store, so it outlasts Redis.
func (q *Queue) rewriteFolder(ctx context.Context, r *Record) error {
	served, err := q.outlets(ctx)
	if err != nil || !slices.Contains(served, Folder) {
		return err
	}
	// A burst of corrections makes one rewrite, which is due when the burst is over.
	due := now().Truncate(rewriteEvery).Add(rewriteEvery)
	return q.mark(ctx, fmt.Sprintf("%s-%d", r.key("rewrite"), due.Unix()))
}

// owed lists the deliveries of an ended round that are still to be made.
func (r *Record) owed() []Task {
	var tasks []Task
	for _, outlet := range r.End.Outlets {
		tasks = append(tasks, r.delivery(outlet))
	}
	// The last rewrite does for all before it.
	for _, key := range slices.Backward(r.blobs) {
		if due, found := strings.CutPrefix(key, r.key("rewrite")+"-"); found {
			t := r.delivery(Folder)
			t.Due, _ = strconv.ParseInt(due, 10, 64) // Zero makes it a plain delivery.
			tasks = append(tasks, t)
			break
		}
	}
	return slices.DeleteFunc(tasks, r.Sent)
}
