package isolate

import (
	"context"
	"encoding/gob"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"runtime"
	"sync"
	"syscall"
	"time"

	"golang.org/x/sys/unix"

	"github.com/crossfoot/crossfoot/internal/fault"
	"github.com/crossfoot/crossfoot/internal/pipeline"
	"github.com/crossfoot/crossfoot/internal/source/limit"
)

// memoryPoll is short enough that a runaway page gains well under a gigabyte
// between two looks.
const memoryPoll = 100 * time.Millisecond

// timerSlack is how late a child's timers may be.
const timerSlack = 2 * time.Millisecond

// child is one process, which works on one request at a time.
type child struct {
	cmd     *exec.Cmd
	exited  chan struct{}
	pipes   [2]*os.File
	replies *gob.Decoder
	served  int

	mu       sync.Mutex
	requests *gob.Encoder
	open     map[string]bool
}

// deathError says that a child ended without being asked to.
type deathError struct{ state *os.ProcessState }

func (e deathError) Error() string { return "the reading process ended (" + e.state.String() + ")" }

// fromOutside tells a kill by an operator or the kernel from a crash.
func (e deathError) fromOutside() bool {
	status, ok := e.state.Sys().(syscall.WaitStatus)
	return ok && status.Signaled() && (status.Signal() == syscall.SIGKILL || status.Signal() == syscall.SIGTERM)
}

func startChild(program string, release release) (*child, error) {
	theirRequests, requests, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	defer theirRequests.Close()
	replies, theirReplies, err := os.Pipe()
	if err != nil {
		return nil, errors.Join(err, requests.Close())
	}
	defer theirReplies.Close()
	c := &child{
		cmd: &exec.Cmd{
			Path:        program,
			Args:        []string{os.Args[0]},
			Env:         childEnvironment(release),
			ExtraFiles:  []*os.File{theirRequests, theirReplies},
			SysProcAttr: &syscall.SysProcAttr{Setpgid: true, Pdeathsig: syscall.SIGKILL},
		},
		exited:   make(chan struct{}),
		pipes:    [2]*os.File{requests, replies},
		requests: gob.NewEncoder(requests),
		replies:  gob.NewDecoder(replies),
		open:     map[string]bool{},
	}
	started := make(chan error)
	go c.live(started)
	if err := <-started; err != nil {
		return nil, errors.Join(fmt.Errorf("start a reading process: %w", err), requests.Close(), replies.Close())
	}
	return c, nil
}

// release is how a child gives freed memory back, as a setting of GODEBUG.
type release string

const (
	// lazily suits a reader: the next page needs the pixels' memory again, so the kernel is to take it only if it runs short.
	lazily release = "madvdontneed=0"
	atOnce release = "madvdontneed=1"
)

func childEnvironment(release release) []string {
	return append(os.Environ(), childMark+"=1",
		// OpenMP nearly triples Tesseract's CPU time, and the pool fills the cores.
		"OMP_THREAD_LIMIT=1", "GOMAXPROCS=1",
		// OpenCV may bring OpenBLAS, which starts a spinning thread for each core.
		"OPENBLAS_NUM_THREADS=1",
		"GODEBUG="+string(release)+","+os.Getenv("GODEBUG"))
}

// live holds on to its thread, since the parent-death signal fires when the
// thread that started the child ends. The thread ends with it.
func (c *child) live(started chan<- error) {
	runtime.LockOSThread()
	// The child inherits this. Without it Go's monitor wakes thousands of times a second during native calls.
	_ = unix.Prctl(unix.PR_SET_TIMERSLACK, uintptr(timerSlack), 0, 0, 0)
	err := c.cmd.Start()
	started <- err
	if err == nil {
		_ = c.cmd.Wait() // ProcessState says all there is to say.
	}
	close(c.exited)
}

// call sends a request and awaits its reply. After an error the child is dead.
func (c *child) call(ctx context.Context, req request) (*reply, error) {
	var out reply
	return &out, c.converse(ctx, "reading", req.File.Limits.OrDefault(), func() error {
		if err := c.send(req); err != nil {
			return err
		}
		return c.receive(&out, io.Discard)
	})
}

// converse holds the child to the limits for as long as talk runs. doing words its
// work for a message. After an error the child is dead.
func (c *child) converse(ctx context.Context, doing string, limits limit.Limits, talk func() error) error {
	c.served++
	var talking sync.WaitGroup
	defer talking.Wait()
	answered := make(chan error, 1)
	talking.Go(func() { answered <- talk() })
	err := c.watch(ctx, doing, limits, answered)
	if err != nil {
		c.stop()
	}
	if errors.Is(err, errSilent) {
		return deathError{c.cmd.ProcessState}
	}
	return err
}

var errSilent = errors.New("no reply")

// receive passes pieces on until the last reply comes.
func (c *child) receive(out *reply, pieces io.Writer) error {
	for {
		*out = reply{Piece: out.Piece[:0]}
		if c.replies.Decode(out) != nil {
			return errSilent
		}
		if len(out.Piece) == 0 {
			return nil
		}
		if _, err := pieces.Write(out.Piece); err != nil {
			return err
		}
	}
}

func (c *child) watch(ctx context.Context, doing string, limits limit.Limits, answered <-chan error) error {
	deadline := time.After(limits.PageTime)
	poll := time.Tick(memoryPoll)
	for {
		select {
		case err := <-answered:
			return err
		case <-ctx.Done():
			return ctx.Err()
		case <-deadline:
			return tooSlow(doing, limits)
		case <-poll:
			if used := c.memoryMB(); used > limits.MemoryMB {
				return limit.Exceeded(fmt.Sprintf("%s it took %d MB of memory", doing, used), limits.MemoryMB, "--max-memory-mb")
			}
		}
	}
}

func tooSlow(doing string, limits limit.Limits) error {
	return fault.New(fault.OverLimit, "%s it took longer than the limit of %v; raise it with --max-page-time", doing, limits.PageTime)
}

// memoryMB leaves out mapped files, which the kernel can take back at any time.
func (c *child) memoryMB() int {
	statm, err := os.ReadFile(fmt.Sprintf("/proc/%d/statm", c.cmd.Process.Pid))
	if err != nil {
		return 0
	}
	var size, resident, shared int
	if _, err := fmt.Sscan(string(statm), &size, &resident, &shared); err != nil {
		return 0
	}
	return (resident - shared) * os.Getpagesize() >> 20
}

func (c *child) send(req request) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	if req.File.Path != "" {
		c.open[req.File.Path] = true
	}
	if c.requests.Encode(req) != nil {
		return errSilent
	}
	return nil
}

func (c *child) has(file pipeline.File) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.open[file.Path]
}

func (c *child) release(file pipeline.File) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.open[file.Path] {
		delete(c.open, file.Path)
		// A child that cannot be written to is dead, and holds nothing.
		_ = c.requests.Encode(request{Op: opRelease, File: file})
	}
}

// stop kills the child, which has nothing to save, and waits for its end.
func (c *child) stop() {
	_ = c.cmd.Process.Kill() // It may have ended already.
	<-c.exited
	for _, pipe := range c.pipes {
		_ = pipe.Close()
	}
}
