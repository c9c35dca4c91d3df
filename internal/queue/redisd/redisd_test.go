package redisd_test

import (
	"log/slog"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/redis/go-redis/v9"

	"github.com/crossfoot/crossfoot/internal/queue/redisd"
	"github.com/crossfoot/crossfoot/internal/testkit/queuetest"
)

func start(t *testing.T, dir string) (*redisd.Server, *redis.Client) {
	t.Helper()
	server, err := redisd.Start(t.Context(), dir, slog.New(slog.DiscardHandler))
	queuetest.Must(t, err)
	t.Cleanup(server.Close)
	address, err := redisd.Find(dir)
	queuetest.Must(t, err)
	opts, err := redis.ParseURL(address)
	queuetest.Must(t, err)
	client := redis.NewClient(opts)
	t.Cleanup(func() { _ = client.Close() })
	return server, client
}

func TestDataOutlivesTheServerInAFolderOfAnyName(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "my data #1?", strings.Repeat("deep/", 25))
	server, client := start(t, dir)
	queuetest.Must(t, client.Set(t.Context(), "key", "kept", 0).Err())
	server.Close()
	if _, err := redisd.Find(dir); err == nil {
		t.Error("a closed server was found")
	}
	_, client = start(t, dir)
	if got := client.Get(t.Context(), "key").Val(); got != "kept" {
		t.Errorf("got %q", got)
	}
}

func TestAKilledServerIsStartedAgainOnNoPort(t *testing.T) {
	_, client := start(t, filepath.Join(t.TempDir(), "a b#c"))
	info := func(item string) string { return client.InfoMap(t.Context(), "server").Item("Server", item) }
	pid, err := strconv.Atoi(info("process_id"))
	queuetest.Must(t, err)
	queuetest.Must(t, syscall.Kill(pid, syscall.SIGKILL))
	queuetest.Eventually(t, "another answers", func() bool { now := info("process_id"); return now != "" && now != strconv.Itoa(pid) })
	if port := info("tcp_port"); port != "0" {
		t.Errorf("it listens on port %q", port)
	}
}

func TestTheServerOfAKilledProcessMayBeSlowToEnd(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	inherited, err := os.Open(dir)
	queuetest.Must(t, err)
	queuetest.Must(t, syscall.Flock(int(inherited.Fd()), syscall.LOCK_EX))
	time.AfterFunc(4*time.Second, func() { _ = inherited.Close() })
	start(t, dir)
}

func TestAFolderHasOneServer(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	start(t, dir)
	if _, err := redisd.Start(t.Context(), dir, slog.Default()); err == nil || !strings.Contains(err.Error(), "another crossfoot serve") {
		t.Errorf("got %v", err)
	}
}
