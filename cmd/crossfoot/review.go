package main

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"os"
	"os/exec"
	"os/user"
	"time"

	"github.com/crossfoot/crossfoot/internal/fault"
	"github.com/crossfoot/crossfoot/internal/pipeline/batch"
	"github.com/crossfoot/crossfoot/internal/queue/store"
	"github.com/crossfoot/crossfoot/internal/review"
	"github.com/crossfoot/crossfoot/internal/web/guard"
	"github.com/crossfoot/crossfoot/internal/web/local"
	"github.com/crossfoot/crossfoot/internal/web/station"
)

type reviewCmd struct {
	Paths []string `arg:"" optional:"" name:"file-or-folder" help:"PDFs and pictures, or folders of them. More can be dropped on the page."`

	Listen    string   `default:"127.0.0.1:0" placeholder:"HOST:PORT" help:"Listen here (default: a free port on this machine)."`
	Token     string   `help:"Ask for this token. Needed to listen beyond this machine."`
	AllowHost []string `placeholder:"NAME" help:"Also answer to this name, such as a proxy's."`
	NoOpen    bool     `help:"Print the address, and start no browser."`
	Reviewer  string   `placeholder:"NAME" help:"The name that corrections carry (default: your login name)."`
	AsOne     *bool    `help:"Read each folder of page images, in natural order, as one document."`
	Set       []string `sep:"none" placeholder:"KEY=VALUE" help:"Add a key to each sealed record. May be repeated."`

	correctionFlags
	readFlags
}

func (c *reviewCmd) Run(ctx context.Context) error {
	s, err := (&extractFlags{readFlags: c.readFlags, AsOne: c.AsOne, shapeFlags: shapeFlags{Set: c.Set}}).resolve()
	if err != nil {
		return err
	}
	inputs, passed := batch.Find(c.Paths, s.AsOne)
	sayPassed(passed)
	if err := errors.Join(guard.CheckListen(c.Listen, c.Token), allPresent(inputs)); err != nil {
		return err
	}
	folder, err := c.writableFolder()
	if err != nil {
		return err
	}
	listener, err := net.Listen("tcp", c.Listen)
	if err != nil {
		return fmt.Errorf("%w; choose another address with --listen", err)
	}
	reader := newReader(s.Jobs)
	defer reader.Close()
	log := review.NewLog(store.Folder(folder))
	host := local.New(ctx, local.Config{Reader: reader, Reading: s.reading(), Export: s.Export, Log: log})
	defer host.Close()
	for _, in := range inputs {
		host.Add(in)
	}
	page := station.New(station.Config{Host: host, Log: log, Reader: reader, Reviewer: c.reviewer(), Limits: s.Limits})
	defer page.Close()

	address := "http://" + listener.Addr().String() + "/"
	fmt.Println(address)
	fmt.Fprintf(os.Stderr, "crossfoot: corrections are saved as you go, in %s; press Ctrl+C to stop\n", folder)
	if !c.NoOpen {
		openBrowser(address)
	}
	return serveReview(ctx, listener, guard.Wrap(page, guard.Options{Token: c.Token, Hosts: c.AllowHost}))
}

// allPresent says of a mistyped name at once what the inbox would say later.
func allPresent(inputs []batch.Input) error {
	for _, in := range inputs {
		if in.Err != nil {
			return fmt.Errorf("%s: %w", in.Label, in.Err)
		}
		for _, path := range in.Paths {
			if _, err := os.Stat(path); path != batch.Stdin && errors.Is(err, os.ErrNotExist) {
				return fault.New(fault.Missing, "%s: there is no such file; check the name", path)
			}
		}
	}
	return nil
}

func (c *reviewCmd) reviewer() string {
	if login, err := user.Current(); c.Reviewer == "" && c.Token == "" && err == nil {
		return login.Username
	}
	return c.Reviewer
}

// openBrowser does its best on a desktop. The address has been printed anyway.
func openBrowser(address string) {
	if os.Getenv("DISPLAY") != "" || os.Getenv("WAYLAND_DISPLAY") != "" {
		go func() { _ = exec.Command("xdg-open", address).Run() }()
	}
}

// serveReview serves until ctx ends, and lets the corrections under way finish.
func serveReview(ctx context.Context, listener net.Listener, handler http.Handler) error {
	server := &http.Server{Handler: handler, ReadHeaderTimeout: 10 * time.Second}
	failed := make(chan error, 1)
	go func() { failed <- server.Serve(listener) }()
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
	}
	grace, cancel := context.WithTimeout(context.WithoutCancel(ctx), 3*time.Second)
	defer cancel()
	if server.Shutdown(grace) != nil {
		return server.Close()
	}
	return nil
}
