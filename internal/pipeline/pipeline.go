package pipeline

import (
	"context"
	"fmt"
	"sync/atomic"
	"unsafe"

	"golang.org/x/sync/errgroup"

	"github.com/crossfoot/crossfoot/internal/fault"
	"github.com/crossfoot/crossfoot/internal/source/limit"
	"github.com/crossfoot/crossfoot/page"
)

// Engine is the version of reading and assembly. It is part of a job's id, so it
// must change with every release that can change a result.
const Engine = "0.2.0"

// ReadPage reads one page of a document. A fault of that page comes back as a
// failed page. An error may pass if tried again, or is a wrong option or a changed file.
func ReadPage(ctx context.Context, r Reader, src Source, number int, opts Options) (page.Page, error) {
	file, inFile := src.Locate(number)
	p, err := readOrFault(ctx, r, file, inFile, opts)
	if changed := file.unchanged(); changed != nil {
		return page.Page{}, file.Blame(changed)
	}
	if kind := fault.KindOf(err); kind != "" && kind != fault.BadOption {
		p, err = page.Page{Error: file.Blame(err).Error()}, nil
	}
	p.Version, p.Number = page.Version, number
	return p, err
}

func readOrFault(ctx context.Context, r Reader, file File, number int, opts Options) (_ page.Page, err error) {
	if file.Fault != "" {
		return page.Page{}, fault.New(fault.Damaged, "%s", file.Fault)
	}
	defer fault.Recover(&err)
	return r.Read(ctx, file, number, opts.forRead())
}

// Read reads the given pages, up to jobs at a time, and calls done after each. It
// stops with a fault when their words alone are over the limit of memory.
func Read(ctx context.Context, r Reader, src Source, numbers []int, opts Options, jobs int, done func()) ([]page.Page, error) {
	pages := make([]page.Page, len(numbers))
	mostMB := src.Files[0].Limits.OrDefault().MemoryMB
	var held atomic.Int64
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(max(jobs, 1))
	for i, number := range numbers {
		group.Go(func() (err error) {
			if err := ctx.Err(); err != nil {
				return err
			}
			if pages[i], err = ReadPage(ctx, r, src, number, opts); err == nil && done != nil {
				done()
			}
			if mb := int(held.Add(int64(len(pages[i].Words))*int64(unsafe.Sizeof(page.Word{}))) >> 20); mb > mostMB {
				return limit.Exceeded(fmt.Sprintf("its words take %d MB of memory", mb), mostMB, "--max-memory-mb")
			}
			return err
		})
	}
	return pages, group.Wait()
}
