// Command crossfoot reads tables out of PDFs and scans, checks them against their
// own totals, and flags the cells that need a person.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"strings"
	"syscall"

	"github.com/alecthomas/kong"

	"github.com/crossfoot/crossfoot/internal/fault"
	"github.com/crossfoot/crossfoot/internal/pipeline"
	"github.com/crossfoot/crossfoot/internal/pipeline/isolate"
	"github.com/crossfoot/crossfoot/internal/print/plaintext"
	"github.com/crossfoot/crossfoot/internal/source/routing"
)

// commands is the command line. Each command has a Run(context.Context) error.
type commands struct {
	Extract extractCmd `cmd:"" help:"Read the tables of files, and check them."`
	Inspect inspectCmd `cmd:"" help:"Draw what was found on a page."`
	Profile profileCmd `cmd:"" help:"Write a profile for a series from one of its pages."`
	Review  reviewCmd  `cmd:"" help:"Open the review page on local files."`
	Verify  verifyCmd  `cmd:"" help:"Check the seal of a records file."`
	Serve   serveCmd   `cmd:"" help:"Run the API, the review page and a worker."`
	Worker  workerCmd  `cmd:"" help:"Work on the jobs of a queue."`
	Submit  submitCmd  `cmd:"" help:"Put files on a queue."`
	Jobs    jobsCmd    `cmd:"" help:"List and manage the jobs of a queue."`
	Doctor  doctorCmd  `cmd:"" help:"Check Tesseract, languages, Redis and the store, and warm the caches."`

	Version kong.VersionFlag `env:"-" help:"Print the version."`
}

// exitStatus ends the program with that status, all having been said already.
type exitStatus int

const (
	exitDone        exitStatus = 0
	exitUnread      exitStatus = 1
	exitUsage       exitStatus = 2
	exitNeedsReview exitStatus = 3
	exitNoTables    exitStatus = 4
	exitInterrupted exitStatus = 130
)

func (s exitStatus) Error() string { return fmt.Sprintf("exit status %d", int(s)) }

func main() {
	if isolate.IsChild() {
		isolate.Serve(routing.New())
	}
	isolate.SpareMemory()
	os.Exit(int(run(os.Args[1:])))
}

func run(args []string) exitStatus {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	// After the first signal has begun an orderly end, a second one ends us at once.
	context.AfterFunc(ctx, stop)

	parser := kong.Must(&commands{},
		onlyNamed(args),
		kong.Name("crossfoot"),
		kong.Description("Read tables out of PDFs and scans, check them against their own totals, and flag the cells that need a person."),
		kong.DefaultEnvars("CROSSFOOT"),
		kong.Vars{"version": "crossfoot " + pipeline.Engine},
		kong.ConfigureHelp(kong.HelpOptions{Compact: true, NoExpandSubcommands: true}),
		kong.BindTo(ctx, (*context.Context)(nil)),
	)
	dropEmptyVariables()
	command, err := parser.Parse(args)
	if err != nil {
		explainUsage(parser, args, err)
		return exitUsage
	}
	return statusOf(ctx, command.Run())
}

// dropEmptyVariables takes an empty variable for an unset one, since that is how
// Compose and most scripts pass on a setting that nobody gave.
func dropEmptyVariables() {
	for _, pair := range os.Environ() {
		if name, value, _ := strings.Cut(pair, "="); value == "" && strings.HasPrefix(name, "CROSSFOOT_") {
			_ = os.Unsetenv(name)
		}
	}
}

// explainUsage lists the commands if none was given, and otherwise says what is wrong
// and where the help is.
func explainUsage(parser *kong.Kong, args []string, err error) {
	help := "crossfoot"
	if wrong, ok := errors.AsType[*kong.ParseError](err); ok && wrong.Context != nil {
		if parser.Stdout = os.Stderr; len(args) == 0 && wrong.Context.PrintUsage(false) == nil {
			return
		}
		if command := wrong.Context.Selected(); command != nil {
			help = command.FullPath()
		}
	}
	fmt.Fprintln(os.Stderr, plaintext.Line(fmt.Sprintf("crossfoot: %v; see %s --help", err, help)))
}

// statusOf says what is left to say of a command's error, and picks its status.
func statusOf(ctx context.Context, err error) exitStatus {
	if err == nil {
		return exitDone
	}
	if status, ok := errors.AsType[exitStatus](err); ok {
		return status
	}
	if ctx.Err() != nil && errors.Is(err, context.Canceled) {
		fmt.Fprintln(os.Stderr, "crossfoot: interrupted")
		return exitInterrupted
	}
	fmt.Fprintf(os.Stderr, "crossfoot: %v\n", err)
	if fault.KindOf(err) == fault.BadOption {
		return exitUsage
	}
	return exitUnread
}
