package tasks

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"runtime"
	"sync"
	"time"

	"github.com/hibiken/asynq"

	"github.com/crossfoot/crossfoot/internal/fault"
	"github.com/crossfoot/crossfoot/internal/output/export"
	"github.com/crossfoot/crossfoot/internal/queue/inputs"
	"github.com/crossfoot/crossfoot/internal/queue/jobs"
)

const (
	// idlePoll is the most that a task waits for an idle worker, on average by half.
	idlePoll = 200 * time.Millisecond
	// deliveriesAtOnce bounds the load on a webhook's receiver, for each process.
	deliveriesAtOnce = 4
)

// Config sets up a worker. Only Queue and Inputs are required.
type Config struct {
	Queue *jobs.Queue
	// Inputs brings the reader, the passwords and the limits.
	Inputs *inputs.Cache
	// Concurrency is the number of pages read at once. Zero means one a core.
	Concurrency int
	// Drain is how long the pages under way may take after the signal to stop.
	Drain time.Duration
	// Keep is how long idle jobs are kept. Zero means for good.
	Keep time.Duration

	// Out is a folder that gets every result, in Format.
	Out    string
	Format export.Format
	// Webhook is told of every job that ends, in requests signed with WebhookSecret.
	Webhook, WebhookSecret string

	Log *slog.Logger
	// Pace is the unit of delays and of upkeep. Zero means a second.
	Pace time.Duration
}

// Worker works on a queue.
type Worker struct {
	announced bool
	config    Config
	queue     *jobs.Queue
	log       *slog.Logger
	metrics   *metrics
	// draining is closed when the worker has been told to stop.
	draining chan struct{}
}

// New checks the configuration.
func New(c Config) (*Worker, error) {
	if c.Concurrency < 0 || c.Drain < 0 || c.Keep < 0 {
		return nil, fault.New(fault.BadOption, "--concurrency, --drain and --keep cannot be negative")
	}
	c.Concurrency = cmp.Or(c.Concurrency, runtime.GOMAXPROCS(0))
	c.Drain, c.Pace = cmp.Or(c.Drain, 25*time.Second), cmp.Or(c.Pace, time.Second)
	c.Format, c.Log = cmp.Or(c.Format, export.JSON), cmp.Or(c.Log, slog.Default())
	if err := cmp.Or(checkWebhook(c.Webhook, c.WebhookSecret), checkFolder(c.Out)); err != nil {
		return nil, err
	}
	return &Worker{config: c, queue: c.Queue, log: c.Log, metrics: newMetrics(c.Queue), draining: make(chan struct{})}, nil
}

// Run works until ctx ends, then finishes the pages under way and hands the rest
// back. It can be called once.
func (w *Worker) Run(ctx context.Context) error {
	if !w.announced {
		if err := w.Announce(ctx); err != nil {
			return err
		}
	}
	servers := []*asynq.Server{w.server(w.config.Concurrency, jobs.UrgentLanes...), w.server(w.config.Concurrency, jobs.BulkLanes...)}
	for _, outlet := range w.outlets() {
		servers = append(servers, w.server(deliveriesAtOnce, jobs.Lane(outlet)))
	}
	var err error
	for _, server := range servers {
		err = errors.Join(err, server.Start(asynq.HandlerFunc(w.handle)))
	}
	if err == nil {
		w.log.Info("worker started", "engine", w.queue.Engine, "concurrency", w.config.Concurrency)
		w.upkeep(ctx)
		w.log.Info("draining")
	}
	close(w.draining)
	var stopping sync.WaitGroup
	for _, server := range servers {
		stopping.Go(server.Shutdown)
	}
	stopping.Wait()
	return err
}

// Draining reports whether the worker has been told to stop.
func (w *Worker) Draining() bool {
	select {
	case <-w.draining:
		return true
	default:
		return false
	}
}

func (w *Worker) server(concurrency int, lanes ...jobs.Lane) *asynq.Server {
	precedence := map[string]int{}
	for i, lane := range lanes {
		precedence[lane.Name(w.queue.Engine)] = len(lanes) - i
	}
	return asynq.NewServerFromRedisClient(w.queue.Redis, asynq.Config{
		Concurrency: concurrency, Queues: precedence, StrictPriority: true,
		TaskCheckInterval: min(idlePoll, w.config.Pace), DelayedTaskCheckInterval: w.config.Pace,
		ShutdownTimeout: w.config.Drain, JanitorInterval: time.Hour,
		IsFailure: costsATry, RetryDelayFunc: w.retryDelay,
		Logger: asynqLog{w.log}, LogLevel: asynq.ErrorLevel,
	})
}
