package isolate

import (
	"context"
	"errors"
	"image"
	"time"

	"github.com/crossfoot/crossfoot/internal/fault"
	"github.com/crossfoot/crossfoot/internal/pipeline"
	"github.com/crossfoot/crossfoot/page"
)

// Split is a pipeline.Assembler that tries a pure Go reader in this process first,
// and turns to a pool when that answers [pipeline.ErrNeedsNative].
type Split struct {
	pure pipeline.Reader
	pool *Pool
	// idle reaches the goroutines that wait for a call, until closed is.
	idle   chan func()
	closed chan struct{}
}

// NewSplit joins the two readers. Close it after use.
func NewSplit(pure pipeline.Reader, pool *Pool) *Split {
	return &Split{pure: pure, pool: pool, idle: make(chan func()), closed: make(chan struct{})}
}

// Count opens the file and counts its pages.
func (s *Split) Count(ctx context.Context, file pipeline.File) (int, error) {
	return either(ctx, s, file, func(r pipeline.Reader) (int, error) { return r.Count(ctx, file) })
}

// Read reads one page.
func (s *Split) Read(ctx context.Context, file pipeline.File, number int, opts pipeline.ReadOptions) (page.Page, error) {
	return either(ctx, s, file, func(r pipeline.Reader) (page.Page, error) { return r.Read(ctx, file, number, opts) })
}

// Render draws one page.
func (s *Split) Render(ctx context.Context, file pipeline.File, number int, dpi float64) (*image.Gray, error) {
	return s.pool.Render(ctx, file, number, dpi)
}

// Release drops whatever is kept open for the file.
func (s *Split) Release(file pipeline.File) {
	s.pure.Release(file)
	s.pool.Release(file)
}

// Close ends the children.
func (s *Split) Close() {
	close(s.closed)
	s.pool.Close()
}

// start runs a call on another goroutine. Those are kept, since a new one has to grow its stack several times for a page.
func (s *Split) start(call func()) {
	select {
	case s.idle <- call:
	default:
		go func() {
			for {
				call()
				select {
				case call = <-s.idle:
				case <-s.closed:
					return
				}
			}
		}()
	}
}

func either[T any](ctx context.Context, s *Split, file pipeline.File, call func(pipeline.Reader) (T, error)) (T, error) {
	value, err := inTime(ctx, s, file, func() (T, error) { return call(s.pure) })
	if !errors.Is(err, pipeline.ErrNeedsNative) {
		return value, err
	}
	value, err = call(s.pool)
	return value, final(err)
}

// final gives up on the page or the document alone, since no queue stands behind a
// command to try again.
func final(err error) error {
	if death, ok := errors.AsType[deathError](err); ok {
		return fault.New(fault.OverLimit, "%v; the machine may be short of memory, so try fewer --jobs", death)
	}
	return err
}

// inTime stops waiting at the time limit. A goroutine cannot be killed, so the
// call runs on until the other limits end it, or the command does.
func inTime[T any](ctx context.Context, s *Split, file pipeline.File, call func() (T, error)) (T, error) {
	type result struct {
		value T
		err   error
	}
	done := make(chan result, 1)
	s.start(func() {
		var r result
		defer func() { done <- r }()
		defer fault.Recover(&r.err)
		r.value, r.err = call()
	})
	limits := file.Limits.OrDefault()
	var none T
	select {
	case r := <-done:
		return r.value, r.err
	case <-ctx.Done():
		return none, ctx.Err()
	case <-time.After(limits.PageTime):
		return none, tooSlow("reading", limits)
	}
}
