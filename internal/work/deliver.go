package work

import (
	"context"
	"errors"

	"github.com/crossfoot/crossfoot/internal/queue"
)

func (w *Worker) outlets() []queue.Outlet {
	var served []queue.Outlet
	if w.config.Webhook != "" {
		served = append(served, queue.Webhook)
	}
	if w.config.Out != "" {
		served = append(served, queue.Folder)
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

// deliver tells one outlet how the job ended. A delivery that is given up on counts
// as made: the result is still in the store.
func (r *run) deliver(ctx context.Context) error {
	outlet := r.task.Outlet
	if r.record.End == nil || r.record.Sent(r.task) {
		return errMoot
	}
	send := r.writeFolder
	if outlet == queue.Webhook {
		send = r.callWebhook
	}
	switch err := send(ctx); {
	case err == nil:
		r.metrics.deliveries.WithLabelValues(string(outlet), "delivered").Inc()
	case queue.Final(err), errors.As(err, new(mishap)) && r.tries >= queue.MaxDeliveries:
		r.metrics.deliveries.WithLabelValues(string(outlet), "given_up").Inc()
		r.log.Error("delivery given up", "outlet", outlet, "error", err)
	default:
		r.metrics.deliveries.WithLabelValues(string(outlet), "failed").Inc()
		return err
	}
	return r.queue.MarkSent(ctx, r.record, r.task)
}
