package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"runtime/debug"
	"strconv"
	"time"

	"github.com/prometheus/procfs"

	"github.com/crossfoot/crossfoot/internal/pipeline"
	"github.com/crossfoot/crossfoot/internal/source/routing"
)

const megabyte = 1 << 20

type memoryTrial struct {
	Pages int `default:"1000" help:"Pages of the long scan. The short one has a tenth."`
	Rows  int `default:"10" help:"Rows of the table on each A4 page."`
	Jobs  int `default:"2"`
}

func (t memoryTrial) Run(b *bench) error {
	const mostGrowth, mostPerCore = 1.5, 400 * megabyte
	var peaks []peak
	for _, pages := range []int{t.Pages / 10, t.Pages} {
		data, err := scan(pages, t.Rows, false)
		if err != nil {
			return err
		}
		path, err := b.write("scan.pdf", data)
		if err != nil {
			return err
		}
		p, c, err := watched(b.extract(context.Background(), "--jobs", strconv.Itoa(t.Jobs), path), func(*exec.Cmd) {})
		if err != nil {
			return err
		}
		fmt.Printf("%5d pages, %d MB: peak %d MB in all, %d MB a core, %d MB in the largest child; %d descriptors; %.0f s CPU\n",
			pages, len(data)/megabyte, p.all/megabyte, p.all/t.Jobs/megabyte, p.child/megabyte, p.descriptors, c.cpu.Seconds())
		peaks = append(peaks, p)
	}
	growth := float64(peaks[1].all) / float64(peaks[0].all)
	fmt.Printf("ten times the pages take %.2f times the memory, result included\n", growth)
	if growth > mostGrowth || peaks[1].all/t.Jobs > mostPerCore {
		return errors.New("that is too much memory")
	}
	return nil
}

// peak is the most that a process and its children held at once. Memory is resident
// bytes, with the program and its libraries, which all share, counted once.
type peak struct{ all, child, descriptors int }

func (p *peak) watch(pid int) {
	var children []int
	for tick := 0; ; tick++ {
		time.Sleep(20 * time.Millisecond)
		// Finding the children is dear, and a new one takes longer than this to grow.
		if tick%10 == 0 {
			children = childrenOf(pid)
		}
		all, _, descriptors, err := held(pid)
		if err != nil {
			return
		}
		for _, id := range children {
			// A child may end at any moment, and then holds nothing.
			memory, shared, open, _ := held(id)
			all, descriptors, p.child = all+memory-shared, descriptors+open, max(p.child, memory)
		}
		p.all, p.descriptors = max(p.all, all), max(p.descriptors, descriptors)
	}
}

func held(pid int) (memory, shared, descriptors int, err error) {
	process, err := procfs.NewProc(pid)
	if err != nil {
		return 0, 0, 0, err
	}
	status, err := process.NewStatus()
	if err != nil {
		return 0, 0, 0, err
	}
	descriptors, err = process.FileDescriptorsLen()
	return int(status.VmRSS), int(status.RssFile), descriptors, err
}

func childrenOf(pid int) (children []int) {
	all, _ := procfs.AllProcs()
	for _, process := range all {
		if stat, err := process.Stat(); err == nil && stat.PPID == pid {
			children = append(children, process.PID)
		}
	}
	return children
}

type soakTrial struct {
	Pages int `default:"5000"`
}

// Run reads as the library does, in this process: the command would hide a leak by retiring its children.
func (t soakTrial) Run(b *bench) error {
	// A leaked Mat of these pages would be 270 KB, and a Tesseract client 14 MB.
	const perFile, looks, mostPerPage = 10, 5, 10 << 10
	data, err := scan(perFile, 1, true)
	if err != nil {
		return err
	}
	path, err := b.write("scan.pdf", data)
	if err != nil {
		return err
	}
	reader, file, step := routing.New(), pipeline.File{Path: path}, max(t.Pages/looks/perFile, 1)*perFile
	var memory, descriptors [looks]int
	for look := range looks {
		for n := range step {
			p, err := reader.Read(context.Background(), file, n%perFile+1, pipeline.ReadOptions{})
			if err != nil || len(p.Words) == 0 {
				return errors.Join(errors.New("a page gave no words"), err)
			}
			if n%perFile == perFile-1 {
				reader.Release(file)
			}
		}
		debug.FreeOSMemory()
		if memory[look], _, descriptors[look], err = held(os.Getpid()); err != nil {
			return err
		}
		fmt.Printf("%5d pages: %.1f MB, %d descriptors\n", (look+1)*step, float64(memory[look])/megabyte, descriptors[look])
	}
	perPage := (memory[looks-1] - memory[0]) / ((looks - 1) * step)
	fmt.Printf("memory changes by %+d bytes a page\n", perPage)
	// The heap moves by a few megabytes of itself, which on a short run would pass for a leak.
	if perPage > mostPerPage && memory[looks-1]-memory[0] > 8*megabyte || descriptors[looks-1] > descriptors[0] {
		return errors.New("that is a leak")
	}
	return nil
}
