package main

import (
	"context"
	"errors"
	"fmt"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"syscall"
	"time"
)

type ledgerTrial struct {
	Pages   int      `default:"5000" help:"Pages of one table, of 40 rows and five columns each."`
	Formats []string `default:"json,xlsx,long" help:"Those that extract writes. The queue writes the first."`
}

// Run counts the resident memory of a process and its children together, Redis included.
func (t ledgerTrial) Run(b *bench) error {
	const mostAPage = 500 * megabyte / 5000
	path, err := b.write("ledger.pdf", statement(t.Pages))
	if err != nil {
		return err
	}
	most := 0
	for _, format := range t.Formats {
		p, c, err := watched(b.extract(context.Background(), "--format", format, path), func(*exec.Cmd) {})
		if err != nil {
			return err
		}
		fmt.Printf("extract to %-5s peak %4d MB, %.1f s CPU\n", format+":", p.all/megabyte, c.cpu.Seconds())
		most = max(most, p.all)
	}
	p, c, err := t.queued(b)
	if err != nil {
		return err
	}
	fmt.Printf("serve to %-7s peak %4d MB, %d MB in the largest child, %.1f s CPU\n", t.Formats[0]+":", p.all/megabyte, p.child/megabyte, c.cpu.Seconds())
	if max(most, p.all) > max(t.Pages, 5000)*mostAPage {
		return errors.New("that is too much memory")
	}
	return nil
}

// queued takes the ledger from a watched folder to an output folder.
func (t ledgerTrial) queued(b *bench) (peak, cost, error) {
	out := filepath.Join(b.folder, ".out")
	serve := exec.Command(b.bin, "serve", "--listen", "127.0.0.1:0", "--data", filepath.Join(b.folder, ".data"), "--concurrency", "2",
		"--watch", b.folder, "--settle", "100ms", "--out", out, "--format", t.Formats[0])
	var written []string
	p, c, err := watched(serve, func(cmd *exec.Cmd) {
		for ; len(written) == 0 && cmd.Process.Signal(syscall.Signal(0)) == nil; time.Sleep(100 * time.Millisecond) {
			written, _ = filepath.Glob(filepath.Join(out, "ledger.*"))
		}
		_ = cmd.Process.Signal(syscall.SIGTERM) // It may have ended.
	})
	if err == nil && (len(written) == 0 || strings.HasSuffix(written[0], ".error.txt")) {
		err = errors.New("the queue gave no result")
	}
	return p, c, err
}

// watched runs a command, and beside next to it.
func watched(cmd *exec.Cmd, beside func(*exec.Cmd)) (p peak, c cost, err error) {
	var watching sync.WaitGroup
	c, err = measure(cmd, func(pid int) {
		watching.Go(func() { p.watch(pid) })
		watching.Go(func() { beside(cmd) })
	})
	watching.Wait()
	return p, c, err
}
