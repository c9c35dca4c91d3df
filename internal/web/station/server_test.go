package station_test

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"
)

// crossfoot is the path of the command, built from this checkout.
var crossfoot string

func TestMain(m *testing.M) {
	dir := must(os.MkdirTemp("", "crossfoot-station-"))
	crossfoot = filepath.Join(dir, "crossfoot")
	status := 1
	if out, err := exec.Command("go", "build", "-o", crossfoot, "../../../cmd/crossfoot").CombinedOutput(); err != nil {
		fmt.Fprintf(os.Stderr, "building the command: %v\n%s", err, out)
	} else {
		status = m.Run()
		closeChromium()
	}
	_ = os.RemoveAll(dir)
	os.Exit(status)
}

// startReview runs the review command, with its corrections in folder.
func startReview(t testing.TB, folder string, args ...string) (address string, stop func()) {
	t.Helper()
	command := exec.Command(crossfoot, append([]string{"review", "--no-open", "--reviewer", "Ada", "--corrections", folder}, args...)...)
	command.Stderr = t.Output()
	out := must(command.StdoutPipe())
	stop = start(t, command)
	line, err := bufio.NewReader(out).ReadString('\n')
	if err != nil {
		t.Fatalf("review printed no address: %v", err)
	}
	return strings.TrimSpace(line), stop
}

var listening = regexp.MustCompile(`msg=listening url=(\S+)\n`)

// startServe runs the serve command, with its private Redis and its store in folder.
func startServe(t testing.TB, folder, token string) (address string, stop func()) {
	t.Helper()
	log := must(os.Create(filepath.Join(t.TempDir(), "log")))
	t.Cleanup(func() { _ = log.Close() })
	command := exec.Command(crossfoot, "serve", "--data", folder, "--listen", "127.0.0.1:0", "--token", token)
	command.Stderr = io.MultiWriter(t.Output(), log)
	stop = start(t, command)
	for begun := time.Now(); time.Since(begun) < patience; time.Sleep(50 * time.Millisecond) {
		if found := listening.FindSubmatch(must(os.ReadFile(log.Name()))); found != nil {
			address = string(found[1]) + "/"
			if status, _ := ask("GET", address+"readyz", nil); status == 200 {
				return address, stop
			}
		}
	}
	t.Fatal("serve is not ready")
	return "", nil
}

func start(t testing.TB, command *exec.Cmd) (stop func()) {
	t.Helper()
	if err := command.Start(); err != nil {
		t.Fatal(err)
	}
	stop = sync.OnceFunc(func() {
		_ = command.Process.Signal(syscall.SIGTERM)
		if err := command.Wait(); err != nil {
			t.Errorf("the server did not end cleanly: %v", err)
		}
	})
	t.Cleanup(stop)
	return stop
}
