package main

import (
	"cmp"
	"context"
	"fmt"
	"log/slog"
	"net"
	"os"
	"os/signal"
	"runtime"
	"strings"
	"syscall"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/crossfoot/crossfoot/internal/output/export"
	"github.com/crossfoot/crossfoot/internal/pipeline"
	"github.com/crossfoot/crossfoot/internal/pipeline/isolate"
	"github.com/crossfoot/crossfoot/internal/queue/inputs"
	"github.com/crossfoot/crossfoot/internal/queue/jobs"
	"github.com/crossfoot/crossfoot/internal/queue/tasks"
	"github.com/crossfoot/crossfoot/internal/web"
	"github.com/crossfoot/crossfoot/internal/web/guard"
)

// workFlags are the flags that serve and worker share.
type workFlags struct {
	Concurrency int           `group:"Working" placeholder:"N" help:"Read this many pages at once (default: one a core)."`
	Drain       time.Duration `group:"Working" default:"25s" help:"How long the pages under way may take after SIGTERM."`
	Keep        age           `group:"Working" placeholder:"30d" help:"Delete delivered jobs and their files after this long without activity; corrections stay (default: never)."`
	LogFormat   string        `group:"Working" default:"text" enum:"text,json" help:"text or json."`
	LogLevel    slog.Level    `group:"Working" default:"info" help:"debug, info, warn or error. debug has a line a page."`

	Out           string `group:"Delivery" placeholder:"DIR" help:"Write every result to DIR/NAME.ID.EXT."`
	Format        string `group:"Delivery" placeholder:"NAME" help:"The format of the results in --out (default: json)."`
	Webhook       string `group:"Delivery" placeholder:"URL" help:"POST here when a job ends."`
	WebhookSecret string `group:"Delivery" placeholder:"TEXT" help:"Sign the webhook with this. Prefer the variable."`

	Token     string   `group:"HTTP" placeholder:"TEXT" help:"Ask this of every request but the health checks. Prefer the variable."`
	AllowHost []string `group:"HTTP" placeholder:"NAME" help:"A further name that the server goes by, such as a proxy's."`

	queueFlags
}

func (f *workFlags) logger() *slog.Logger {
	opts := &slog.HandlerOptions{Level: f.LogLevel}
	if f.LogFormat == "json" {
		return slog.New(slog.NewJSONHandler(os.Stderr, opts))
	}
	return slog.New(slog.NewTextHandler(os.Stderr, opts))
}

func (f *workFlags) guard() guard.Options {
	return guard.Options{Token: strings.TrimSpace(f.Token), Hosts: f.AllowHost}
}

func (f *workFlags) listen(address string) (net.Listener, error) {
	if err := guard.CheckListen(address, f.guard().Token); err != nil {
		return nil, err
	}
	listener, err := net.Listen("tcp", address)
	if err != nil {
		return nil, fmt.Errorf("%w; choose another address with --listen", err)
	}
	return listener, nil
}

// service is a worker and, if it has a listener, an HTTP server.
type service struct {
	queue    *jobs.Queue
	settings settings
	log      *slog.Logger
	listener net.Listener
	// web has what only the command knows.
	web web.Config
	// beside runs for as long as the worker does.
	beside func(context.Context)
}

func (f *workFlags) run(ctx context.Context, s service) error {
	// A reader of the log that goes away must not end the worker.
	signal.Ignore(syscall.SIGPIPE)
	format, err := export.ParseFormat(cmp.Or(f.Format, string(s.settings.Format), string(export.JSON)))
	if err != nil {
		return err
	}
	concurrency := cmp.Or(f.Concurrency, s.settings.Jobs, runtime.GOMAXPROCS(0))
	pool := isolate.New(isolate.Options{Children: concurrency})
	defer pool.Close()
	files, err := inputs.New(s.queue, pool, pipeline.File{Passwords: s.settings.Passwords, Limits: s.settings.Limits})
	if err != nil {
		return err
	}
	defer files.Close()
	worker, err := tasks.New(tasks.Config{
		Queue: s.queue, Inputs: files, Concurrency: concurrency, Drain: f.Drain, Keep: time.Duration(f.Keep),
		Out: f.Out, Format: format, Webhook: f.Webhook, WebhookSecret: f.WebhookSecret, Log: s.log,
	})
	if err != nil {
		return err
	}
	if err := worker.Announce(ctx); err != nil {
		return err
	}
	group, ctx := errgroup.WithContext(ctx)
	// The health checks answer until the worker has drained.
	serving, stopServing := context.WithCancel(context.WithoutCancel(ctx))
	group.Go(func() error { defer stopServing(); return worker.Run(ctx) })
	if s.beside != nil {
		group.Go(func() error { s.beside(ctx); return nil })
	}
	if s.listener != nil {
		s.web.Queue, s.web.Worker, s.web.Inputs, s.web.Guard, s.web.Log = s.queue, worker, files, f.guard(), s.log
		server := web.New(s.web)
		defer server.Close()
		s.log.Info("listening", "url", "http://"+s.listener.Addr().String())
		group.Go(func() error { return server.Serve(serving, s.listener, f.Drain) })
	}
	return group.Wait()
}
