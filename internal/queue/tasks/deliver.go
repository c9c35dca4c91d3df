package tasks

import (
	"context"
	"errors"

	"github.com/crossfoot/crossfoot/internal/queue/jobs"
)

func (w *Worker) outlets() []jobs.Outlet {
	var served []jobs.Outlet
	if w.config.Webhook != "" {
		served = append(served, jobs.Webhook)
	}
	if w.config.Out != "" {
		served = append(served, jobs.Folder)
	}
	return served
}

// Announce has every job that ends from now on delivered to this worker's outlets.
// Call it before Run where jobs may come in sooner; otherwise Run calls it.
func (w *Worker) Announce(ctx context.Context) error {
	for _, outlet := range w.outlets() {
		if err := w.queue.Announce(ctx, outlet); err != nil {
			return err
		}
	}
	w.announced = true
	return nil
}

// deliver tells one outlet how the job ended. The result of a delivery that is given
// up on stays in the store, whatever --keep says.
func (r *run) deliver(ctx context.Context) error {
	outlet := r.task.Outlet
	if r.record.End == nil || r.record.Sent(r.task) {
		return errMoot
	}
	send := r.writeFolder
	if outlet == jobs.Webhook {
		send = r.callWebhook
	}
	err := send(ctx)
	switch {
	case err == nil:
		r.metrics.deliveries.WithLabelValues(string(outlet), "delivered").Inc()
	case jobs.Final(err), errors.As(err, new(mishap)) && r.tries >= jobs.MaxDeliveries:
		r.metrics.deliveries.WithLabelValues(string(outlet), "given_up").Inc()
		r.log.Error("delivery given up", "outlet", outlet, "error", err)
	default:
		r.metrics.deliveries.WithLabelValues(string(outlet), "failed").Inc()
		return err
	}
	return r.queue.MarkSent(ctx, r.record, r.task, err == nil)
}
