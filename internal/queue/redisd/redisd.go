package redisd

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"syscall"
	"time"
)

const (
	socketName = "redis.sock"
	// longestSocket is what Linux allows for the path of a socket.
	longestSocket = 107
	// ownerWait lets a process that was just killed end, and serverWait lets its server
	// write its log, which takes long on a busy disk.
	ownerWait, serverWait = 3 * time.Second, 30 * time.Second
)

// Server is a running redis-server.
type Server struct {
	dir    string
	socket string
	// lock is the folder, and the server inherits it. owner is this process's alone.
	lock, owner *os.File
	stop        context.CancelFunc
	ended       chan struct{}
}

// Start runs a server in dir, and returns once it answers.
func Start(ctx context.Context, dir string, log *slog.Logger) (*Server, error) {
	if _, err := exec.LookPath("redis-server"); err != nil {
		return nil, errors.New("redis-server is not installed; install that package, or name a Redis with --redis")
	}
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return nil, err
	}
	lock, socket, err := openFolder(dir)
	if err != nil {
		return nil, err
	}
	owner, err := os.OpenFile(filepath.Join(dir, "owner.lock"), os.O_RDWR|os.O_CREATE, 0o600)
	if err != nil {
		return nil, errors.Join(err, lock.Close())
	}
	life, stop := context.WithCancel(context.WithoutCancel(ctx))
	s := &Server{dir: dir, socket: socket, lock: lock, owner: owner, stop: stop, ended: make(chan struct{})}
	if err = s.takeLock(owner, ownerWait); err == nil {
		err = s.takeLock(lock, serverWait)
	}
	if err != nil {
		return nil, errors.Join(err, lock.Close(), owner.Close())
	}
	died := make(chan error, 1)
	go s.supervise(life, died, log)
	if err := s.await(ctx, died); err != nil {
		s.Close()
		return nil, err
	}
	return s, nil
}

// Find gives the address of the server that another process runs in dir.
func Find(dir string) (string, error) {
	folder, socket, err := openFolder(dir)
	if err != nil {
		return "", err
	}
	if !answers(socket) {
		return "", errors.Join(fmt.Errorf("no server runs in %s", dir), folder.Close())
	}
	found = append(found, folder)
	return address(socket), nil
}

// found keeps the folders open that addresses may lead through.
var found []*os.File

// openFolder reaches a socket with too long a path through the open folder.
func openFolder(dir string) (folder *os.File, socket string, err error) {
	if socket, err = filepath.Abs(filepath.Join(dir, socketName)); err != nil {
		return nil, "", err
	}
	if folder, err = os.Open(dir); err == nil && len(socket) > longestSocket {
		socket = fmt.Sprintf("/proc/self/fd/%d/%s", folder.Fd(), socketName)
	}
	return folder, socket, err
}

// takeLock keeps two servers from writing one log.
func (s *Server) takeLock(file *os.File, wait time.Duration) error {
	for start := time.Now(); ; time.Sleep(50 * time.Millisecond) {
		err := syscall.Flock(int(file.Fd()), syscall.LOCK_EX|syscall.LOCK_NB)
		if !errors.Is(err, syscall.EWOULDBLOCK) {
			return err
		}
		if time.Since(start) > wait {
			return fmt.Errorf("another crossfoot serve is using %s; stop it, or give another --data", filepath.Dir(s.dir))
		}
	}
}

// URL is the server's address for this process.
func (s *Server) URL() string { return address(s.socket) }

func address(socket string) string { return (&url.URL{Scheme: "unix", Path: socket}).String() }

// Close ends the server, which first syncs its log.
func (s *Server) Close() {
	s.stop()
	<-s.ended
	_ = errors.Join(s.lock.Close(), s.owner.Close())
}

// supervise holds on to its thread, since the parent-death signal fires when the
// thread that started the server ends.
func (s *Server) supervise(life context.Context, died chan<- error, log *slog.Logger) {
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	defer close(s.ended)
	for life.Err() == nil {
		err := s.command(life).Run()
		if life.Err() != nil {
			return
		}
		log.Error("redis-server ended", "error", err, "log", s.logFile())
		select {
		case died <- err:
		default:
		}
		time.Sleep(time.Second)
	}
}

func (s *Server) logFile() string { return filepath.Join(s.dir, "redis.log") }

func (s *Server) command(life context.Context) *exec.Cmd {
	cmd := exec.CommandContext(life, "redis-server", "--port", "0", "--unixsocket", socketName, "--unixsocketperm", "700",
		"--appendonly", "yes", "--save", "", "--logfile", filepath.Base(s.logFile()))
	cmd.Dir = s.dir
	cmd.ExtraFiles = []*os.File{s.lock}
	// In a group of its own it outlives a Ctrl-C, so that the worker can drain.
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true, Pdeathsig: syscall.SIGTERM}
	cmd.Cancel = func() error { return cmd.Process.Signal(syscall.SIGTERM) }
	cmd.WaitDelay = serverWait
	return cmd
}

func (s *Server) await(ctx context.Context, died <-chan error) error {
	for !answers(s.socket) {
		select {
		case err := <-died:
			return fmt.Errorf("redis-server did not start (%w); see %s. Its folder can be removed: the jobs are rebuilt from the store", err, s.logFile())
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(10 * time.Millisecond):
		}
	}
	return nil
}

// answers is false while the server is still loading its log.
func answers(socket string) bool {
	conn, err := net.Dial("unix", socket)
	if err != nil {
		return false
	}
	defer conn.Close()
	_ = conn.SetDeadline(time.Now().Add(10 * time.Second))
	_, _ = conn.Write([]byte("PING\r\n")) // A failed write shows as a failed read.
	reply, _ := bufio.NewReader(conn).ReadString('\n')
	return reply == "+PONG\r\n"
}
