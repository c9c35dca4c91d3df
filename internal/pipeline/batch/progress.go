package batch

import (
	"fmt"
	"io"
	"strings"
	"sync"
	"time"

	"github.com/schollz/progressbar/v3"

	"github.com/crossfoot/crossfoot/internal/print/plaintext"
)

const redrawEvery = 200 * time.Millisecond

// progress owns the terminal during a run: it keeps the bar under all else that is
// printed. A run that ends before the first redraw shows no bar.
type progress struct {
	stderr io.Writer
	start  time.Time
	stop   func()

	mu  sync.Mutex
	bar *progressbar.ProgressBar
	// The pages of the files that are not yet open are guessed from those that are.
	files, filesOpened, filesDone int
	pagesKnown, pagesRead         int
}

func newProgress(plan Plan, files int) *progress {
	p := &progress{stderr: plan.Stderr, start: time.Now(), files: files, stop: func() {}}
	if !plan.Progress || plan.Quiet {
		return p
	}
	quit := make(chan struct{})
	var drawing sync.WaitGroup
	drawing.Go(func() {
		for tick := time.Tick(redrawEvery); ; {
			select {
			case <-tick:
				p.locked(p.draw)
			case <-quit:
				return
			}
		}
	})
	p.stop = sync.OnceFunc(func() { close(quit); drawing.Wait() })
	return p
}

func (p *progress) locked(change func()) {
	p.mu.Lock()
	defer p.mu.Unlock()
	change()
}

func (p *progress) opened(pages int) { p.locked(func() { p.filesOpened++; p.pagesKnown += pages }) }
func (p *progress) pageRead()        { p.locked(func() { p.pagesRead++ }) }
func (p *progress) fileDone()        { p.locked(func() { p.filesDone++ }) }

// expected is the best guess at the pages of the whole run.
func (p *progress) expected() int {
	unopened := p.files - max(p.filesOpened, p.filesDone)
	return max(p.pagesKnown+unopened*p.pagesKnown/max(p.filesOpened, 1), 1)
}

func (p *progress) caption(elapsed time.Duration) string {
	caption := fmt.Sprintf("%d/%d files, %s", p.filesDone, p.files, plaintext.Count(p.pagesRead, "page"))
	if p.pagesRead == 0 {
		return caption
	}
	rate := float64(p.pagesRead) / elapsed.Seconds()
	left := time.Duration(float64(p.expected()-p.pagesRead)/rate) * time.Second
	return fmt.Sprintf("%s, %.1f pages/s, %v left", caption, rate, left)
}

func (p *progress) draw() {
	const steps = 1000
	if p.bar == nil {
		p.bar = progressbar.NewOptions(steps, progressbar.OptionSetWriter(p.stderr), progressbar.OptionSetWidth(16),
			progressbar.OptionSetPredictTime(false), progressbar.OptionSetElapsedTime(false), progressbar.OptionShowDescriptionAtLineEnd())
	}
	_ = p.bar.Set(min(steps*p.pagesRead/p.expected(), steps-1))
	p.bar.Describe(p.caption(time.Since(p.start)))
}

// aside writes with the bar out of the way.
func (p *progress) aside(w io.Writer, data io.Reader) error {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.bar != nil {
		_ = p.bar.Clear()
	}
	_, err := io.Copy(w, data)
	return err
}

// say tells something about a file. Its name and its text may hold escape codes.
func (p *progress) say(label string, lines ...string) {
	for _, line := range lines {
		_ = p.aside(p.stderr, strings.NewReader(plaintext.Line("crossfoot: "+label+": "+line)+"\n"))
	}
}

func (p *progress) close() {
	p.stop()
	if p.bar != nil {
		_ = p.bar.Clear()
	}
}
