package main

import (
	"context"

	"github.com/crossfoot/crossfoot/internal/pipeline/profile"
	"github.com/crossfoot/crossfoot/internal/web"
)

type workerCmd struct {
	Listen       string `group:"HTTP" placeholder:"127.0.0.1:9090" help:"Serve /healthz, /readyz and /metrics here (default: nowhere)."`
	PasswordFile string `group:"Working" placeholder:"FILE" help:"Try each line of this file on a locked PDF."`

	workFlags
	limitFlags
}

func (c *workerCmd) Run(ctx context.Context) (err error) {
	s := service{log: c.logger(), web: web.Config{StatusOnly: true}}
	s.settings.Limits = c.limits()
	if c.PasswordFile != "" {
		if s.settings.Passwords, err = profile.Passwords(c.PasswordFile); err != nil {
			return err
		}
	}
	if c.Listen != "" {
		if s.listener, err = c.listen(c.Listen); err != nil {
			return err
		}
		defer s.listener.Close()
	}
	if s.queue, err = c.open(ctx); err != nil {
		return err
	}
	defer s.queue.Close()
	return c.run(ctx, s)
}
