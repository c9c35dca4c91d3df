package isolate

import (
	"cmp"
	"context"
	"errors"
	"image"
	"maps"
	"runtime"
	"slices"
	"sync"

	"github.com/crossfoot/crossfoot/internal/fault"
	"github.com/crossfoot/crossfoot/internal/pipeline"
	"github.com/crossfoot/crossfoot/page"
)

const (
	// childLife is how many requests a child serves. gosseract never frees its
	// results, and a new child costs about as much as a quarter of one scan.
	childLife = 200
	// attempts allows for a child that died idle, and for one that an earlier page
	// left in a bad state, before the page itself is blamed.
	attempts = 3
)

// Options configure a Pool.
type Options struct {
	// Children is the most that run at once. Zero means one a core.
	Children int
	// Program is what a child runs. Empty means this very program, even after an
	// upgrade has replaced its file.
	Program string
}

// Pool is a pipeline.Assembler on child processes, which it starts on demand.
type Pool struct {
	program string
	slots   chan struct{}

	mu     sync.Mutex
	idle   []*child
	all    map[*child]bool
	closed bool
}

// New makes a pool. Close it after use.
func New(opts Options) *Pool {
	return &Pool{
		program: cmp.Or(opts.Program, "/proc/self/exe"),
		slots:   make(chan struct{}, cmp.Or(max(opts.Children, 0), runtime.GOMAXPROCS(0))),
		all:     map[*child]bool{},
	}
}

// Count opens the file and counts its pages.
func (p *Pool) Count(ctx context.Context, file pipeline.File) (int, error) {
	out, err := p.call(ctx, request{Op: opCount, File: file})
	return out.Count, err
}

// Read reads one page.
func (p *Pool) Read(ctx context.Context, file pipeline.File, number int, opts pipeline.ReadOptions) (page.Page, error) {
	out, err := p.call(ctx, request{Op: opRead, File: file, Number: number, Options: opts})
	return out.Page, err
}

// Render draws one page.
func (p *Pool) Render(ctx context.Context, file pipeline.File, number int, dpi float64) (*image.Gray, error) {
	out, err := p.call(ctx, request{Op: opRender, File: file, Number: number, DPI: dpi})
	return out.Picture, err
}

// Release has every child drop the file.
func (p *Pool) Release(file pipeline.File) {
	p.mu.Lock()
	children := slices.Collect(maps.Keys(p.all))
	p.mu.Unlock()
	for _, c := range children {
		c.release(file)
	}
}

// Close ends all children. Calls that are under way fail.
func (p *Pool) Close() {
	p.mu.Lock()
	children := p.all
	p.all, p.idle, p.closed = nil, nil, true
	p.mu.Unlock()
	for c := range children {
		c.stop()
	}
}

func (p *Pool) enter(ctx context.Context) error {
	select {
	case p.slots <- struct{}{}:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

func (p *Pool) leave() { <-p.slots }

func (p *Pool) call(ctx context.Context, req request) (reply, error) {
	if err := p.enter(ctx); err != nil {
		return reply{}, err
	}
	defer p.leave()
	var death deathError
	for range attempts {
		c, err := p.take(req.File)
		if err != nil {
			return reply{}, err
		}
		out, err := c.call(ctx, req)
		if err == nil {
			// A failed page may have left native state behind.
			p.give(c, req.Op == opCount || out.Error == "")
			return *out, out.err()
		}
		p.give(c, false)
		if !errors.As(err, &death) {
			return reply{}, err
		}
	}
	if death.fromOutside() {
		return reply{}, death
	}
	return reply{}, fault.New(fault.Damaged, "it crashes the reader (%v); save or scan it again", death.state)
}

// take prefers a child that has the file open already, and then the one that has
// served most, which is the likeliest to have started Tesseract and PDFium.
func (p *Pool) take(file pipeline.File) (*child, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if len(p.idle) > 0 {
		slices.SortStableFunc(p.idle, func(a, b *child) int { return b.served - a.served })
		i := max(slices.IndexFunc(p.idle, func(c *child) bool { return c.has(file) }), 0)
		c := p.idle[i]
		p.idle = slices.Delete(p.idle, i, i+1)
		return c, nil
	}
	return p.start(lazily)
}

// takeNew gives a child for one piece of work that needs much memory. The idle ones make room.
func (p *Pool) takeNew() (*child, error) {
	p.mu.Lock()
	idle := p.idle
	p.idle = nil
	c, err := p.start(atOnce)
	p.mu.Unlock()
	for _, other := range idle {
		p.give(other, false)
	}
	return c, err
}

func (p *Pool) start(release release) (*child, error) {
	if p.closed {
		return nil, errors.New("the reader is closed")
	}
	c, err := startChild(p.program, release)
	if err == nil {
		p.all[c] = true
	}
	return c, err
}

func (p *Pool) give(c *child, sound bool) {
	p.mu.Lock()
	keep := sound && c.served < childLife && !p.closed
	if keep {
		p.idle = append(p.idle, c)
	} else {
		delete(p.all, c)
	}
	p.mu.Unlock()
	if !keep {
		c.stop()
	}
}
