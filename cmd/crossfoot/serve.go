package main

import (
	"context"
	"log/slog"
	"time"

	"github.com/crossfoot/crossfoot/internal/fault"
	"github.com/crossfoot/crossfoot/internal/queue/jobs"
	"github.com/crossfoot/crossfoot/internal/queue/redisd"
	"github.com/crossfoot/crossfoot/internal/queue/watch"
	"github.com/crossfoot/crossfoot/internal/web"
)

// serveCmd's reading flags are the settings of the jobs that bring none.
type serveCmd struct {
	Listen      string        `group:"HTTP" default:"127.0.0.1:8080" help:"Where to listen. Beyond loopback a token is needed."`
	MaxUploadMB int           `name:"max-upload-mb" group:"HTTP" default:"512" help:"Refuse a larger request."`
	Watch       string        `group:"Watching" placeholder:"DIR" help:"Submit the files that appear here, and move them to DIR/submitted."`
	Batch       string        `group:"Watching" placeholder:"NAME" help:"The batch of watched files (default: the name of their folder within --watch)."`
	Settle      time.Duration `group:"Watching" default:"5s" help:"How long a watched file must stay unchanged."`

	workFlags
	readFlags
}

func (c *serveCmd) Run(ctx context.Context) (err error) {
	if c.MaxUploadMB < 1 || c.MaxUploadMB > 1<<30 {
		return fault.New(fault.BadOption, "--max-upload-mb is %d; give a size in megabytes", c.MaxUploadMB)
	}
	s := service{log: c.logger()}
	if s.settings, err = c.resolve(); err != nil {
		return err
	}
	s.web = web.Config{Model: s.settings.submission(), UploadMB: c.MaxUploadMB}
	if s.listener, err = c.listen(c.Listen); err != nil {
		return err
	}
	defer s.listener.Close()
	address, stopRedis, err := c.redis(ctx, s.log)
	if err != nil {
		return err
	}
	defer stopRedis()
	if s.queue, err = c.connect(ctx, address); err != nil {
		return err
	}
	defer s.queue.Close()
	if c.Watch != "" {
		model := s.web.Model
		model.Batch = c.Batch
		watcher, err := watch.New(watch.Config{Dir: c.Watch, Settle: c.Settle, Model: model, Submit: s.queue.Submit, Skip: s.queue.Skip, Log: s.log})
		if err != nil {
			return err
		}
		s.beside = watcher.Run
	}
	return c.run(ctx, s)
}

// redis gives the address of --redis, or starts a private server.
func (c *serveCmd) redis(ctx context.Context, log *slog.Logger) (address string, stop func(), err error) {
	if c.Redis != "" {
		return c.Redis, func() {}, nil
	}
	dir, err := c.within("redis")
	if err != nil {
		return "", nil, err
	}
	server, err := redisd.Start(ctx, dir, log)
	if err != nil {
		return "", nil, err
	}
	log.Info("private Redis started", "dir", dir)
	return server.URL(), server.Close, nil
}

// submission is a job with these settings, still without its files.
func (s settings) submission() jobs.Submission {
	return jobs.Submission{Settings: jobs.Settings{Options: s.Options, Export: s.Export}, Limits: s.Limits}
}
