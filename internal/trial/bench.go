package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"time"
)

// bench is the program on trial, and a folder for its inputs.
type bench struct{ bin, folder string }

func (b *bench) write(name string, data []byte) (string, error) {
	path := filepath.Join(b.folder, name)
	return path, os.WriteFile(path, data, 0o600)
}

func (b *bench) extract(ctx context.Context, args ...string) *exec.Cmd {
	return exec.CommandContext(ctx, b.bin, append([]string{"extract", "--format", "json", "--no-corrections"}, args...)...)
}

// cost is what a run took. Its CPU time includes that of its children.
type cost struct{ wall, cpu time.Duration }

// measure runs a command that has to read all its input. It calls started, if any, with the process id.
func measure(cmd *exec.Cmd, started func(pid int)) (cost, error) {
	const needsReview, noTables = 3, 4
	var said bytes.Buffer
	cmd.Stderr = &said
	begun := time.Now()
	if err := cmd.Start(); err != nil {
		return cost{}, err
	}
	if started != nil {
		started(cmd.Process.Pid)
	}
	err := cmd.Wait()
	if exit, ok := errors.AsType[*exec.ExitError](err); err != nil && (!ok || exit.ExitCode() != needsReview && exit.ExitCode() != noTables) {
		return cost{}, fmt.Errorf("%w: %s", err, &said)
	}
	return cost{time.Since(begun), cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()}, nil
}

// median gives the middle cost of some runs of extract.
func (b *bench) median(runs int, args ...string) (cost, error) {
	var walls, cpus []time.Duration
	for range runs {
		c, err := measure(b.extract(context.Background(), args...), nil)
		if err != nil {
			return cost{}, err
		}
		walls, cpus = append(walls, c.wall), append(cpus, c.cpu)
	}
	slices.Sort(walls)
	slices.Sort(cpus)
	return cost{walls[runs/2], cpus[runs/2]}, nil
}

func milliseconds(d time.Duration) float64 { return d.Seconds() * 1000 }
