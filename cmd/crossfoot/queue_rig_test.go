package main

import (
	"bytes"
	"fmt"
	"io/fs"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/crossfoot/crossfoot/internal/testkit/queuetest"
	"github.com/crossfoot/crossfoot/internal/testkit/sample"
)

// site is a folder in which real processes run, with their variables.
type site struct {
	t   testing.TB
	dir string
	env []string
}

func newSite(t testing.TB) *site {
	dir := t.TempDir()
	return &site{t, dir, []string{"TMPDIR=" + t.TempDir(), "XDG_DATA_HOME=" + filepath.Join(dir, "data")}}
}

func (s *site) path(name string) string { return filepath.Join(s.dir, name) }

func (s *site) write(name string, data []byte) {
	s.t.Helper()
	queuetest.Must(s.t, os.MkdirAll(filepath.Dir(s.path(name)), 0o700))
	queuetest.Must(s.t, os.WriteFile(s.path(name), data, 0o600))
}

func (s *site) command(line string) *exec.Cmd {
	words := strings.Fields(line)
	cmd := exec.CommandContext(s.t.Context(), words[0], words[1:]...)
	cmd.Dir, cmd.Env = s.dir, append(os.Environ(), s.env...)
	return cmd
}

// outcome is what a command left.
type outcome struct {
	stdout, stderr string
	status         int
	cpu            time.Duration
}

func cpuOf(cmd *exec.Cmd) time.Duration {
	return cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()
}

func (s *site) run(args string) outcome {
	cmd := s.command("crossfoot " + args)
	var stdout, stderr strings.Builder
	cmd.Stdout, cmd.Stderr = &stdout, &stderr
	if err := cmd.Run(); cmd.ProcessState == nil {
		return outcome{stderr: err.Error(), status: -1}
	}
	return outcome{stdout.String(), stderr.String(), cmd.ProcessState.ExitCode(), cpuOf(cmd)}
}

// want runs a command, which must end with the status and say the text.
func (s *site) want(status int, args, text string) outcome {
	s.t.Helper()
	got := s.run(args)
	if got.status != status || !strings.Contains(got.stdout+got.stderr, text) {
		s.t.Fatalf("crossfoot %s: want status %d and %q, got %+v", args, status, text, got)
	}
	return got
}

// daemon is a process in the background.
type daemon struct {
	*exec.Cmd
	logFile string
}

func (s *site) start(line string) daemon {
	s.t.Helper()
	log, err := os.CreateTemp(s.dir, "log-")
	queuetest.Must(s.t, err)
	defer log.Close()
	cmd := s.command(line)
	cmd.Stdout, cmd.Stderr = log, log
	queuetest.Spawn(s.t, cmd)
	return daemon{cmd, log.Name()}
}

func (d daemon) log() string {
	text, _ := os.ReadFile(d.logFile)
	return string(text)
}

// end signals the process, and gives its exit status.
func (d daemon) end(signal syscall.Signal) int {
	_ = d.Process.Signal(signal)
	_ = d.Wait()
	return d.ProcessState.ExitCode()
}

// working starts a serve or a worker, and waits until it takes jobs.
func (s *site) working(args string) daemon {
	s.t.Helper()
	d := s.start("crossfoot " + args)
	queuetest.Eventually(s.t, args+" has started", func() bool {
		if strings.Contains(d.log(), "crossfoot: ") {
			s.t.Fatal(d.log())
		}
		return strings.Contains(d.log(), "worker started") && (d.url() != "" || !strings.Contains(args, "--listen"))
	})
	return d
}

func (d daemon) url() string { return regexp.MustCompile(`http://[\d.:]+`).FindString(d.log()) }

// redis starts a server on loopback, and waits until it listens on the port.
func (s *site) redis(port, args string) daemon {
	s.t.Helper()
	d := s.start("redis-server --bind 127.0.0.1 " + args)
	queuetest.Eventually(s.t, "Redis listens", func() bool {
		conn, err := net.Dial("tcp", "127.0.0.1:"+port)
		return err == nil && conn.Close() == nil && strings.Contains(d.log(), "Ready to accept")
	})
	return d
}

// shareRedis points the site's commands at an append-only Redis and a folder, and
// returns the function that starts that Redis.
func (s *site) shareRedis() func() daemon {
	port := queuetest.Ports(s.t, 1)[0]
	s.env = append(s.env, "CROSSFOOT_REDIS=127.0.0.1:"+port, "CROSSFOOT_STORE=file://"+s.path("store"))
	return func() daemon { return s.redis(port, "--appendonly yes --port "+port) }
}

// sameFiles compares two folders, and gives the number of files in the first.
func (s *site) sameFiles(want, got string) int {
	s.t.Helper()
	read := func(dir string) map[string][]byte {
		files := map[string][]byte{}
		queuetest.Must(s.t, fs.WalkDir(os.DirFS(s.path(dir)), ".", func(name string, entry fs.DirEntry, err error) error {
			if err == nil && !entry.IsDir() && !strings.Contains("/"+name, "/.") {
				files[name], err = os.ReadFile(filepath.Join(s.path(dir), name))
			}
			return err
		}))
		return files
	}
	wanted, found := read(want), read(got)
	for name, data := range wanted {
		if !bytes.Equal(found[name], data) {
			s.t.Errorf("%s differs between %s and %s", name, want, got)
		}
	}
	if len(found) != len(wanted) {
		s.t.Errorf("%s has %d files and %s has %d", want, len(wanted), got, len(found))
	}
	return len(wanted)
}

// ledger is a text PDF with one table over all its pages, different for each seed.
func ledger(seed, pages int) []byte {
	var texts []string
	total := 0
	for p := range pages {
		text := "Item            Count      Amount\n"
		for row := range 50 {
			amount := 100 + (seed*7919+p*613+row*151)%9000
			total += amount
			text += fmt.Sprintf("Part-%04d-%02d  %7d  %10.2f\n", seed, row, 3+row*p, float64(amount)/100)
		}
		texts = append(texts, text)
	}
	return sample.PDF(strings.Join(texts, "<page>\n") + fmt.Sprintf("Total                  %10.2f\n", float64(total)/100))
}

// scan is the demo scan, with other bytes for each seed.
func scan(t testing.TB, seed int) []byte {
	data, err := os.ReadFile("../../testdata/demo-scan.pdf")
	queuetest.Must(t, err)
	return fmt.Appendf(data, "%% copy %d\n", seed)
}
