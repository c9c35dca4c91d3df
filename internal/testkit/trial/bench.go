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

func (b *bench) extracting(args ...string) func() *exec.Cmd {
	return func() *exec.Cmd { return b.extract(context.Background(), args...) }
}

// medians gives the middle cost of each command. They take turns, so that the machine's moods fall on all alike.
func medians(runs int, commands ...func() *exec.Cmd) ([]cost, error) {
	walls, cpus := make([][]time.Duration, len(commands)), make([][]time.Duration, len(commands))
	for range runs {
		for i, command := range commands {
			c, err := measure(command(), nil)
			if err != nil {
				return nil, err
			}
			walls[i], cpus[i] = append(walls[i], c.wall), append(cpus[i], c.cpu)
		}
	}
	costs := make([]cost, len(commands))
	for i := range costs {
		slices.Sort(walls[i])
		slices.Sort(cpus[i])
		costs[i] = cost{walls[i][runs/2], cpus[i][runs/2]}
	}
	return costs, nil
}

func milliseconds(d time.Duration) float64 { return d.Seconds() * 1000 }
