package station_test

import (
	"bufio"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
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
	out := must(command.StdoutPipe())
	stop = start(t, command)
	line, err := bufio.NewReader(out).ReadString('\n')
	if err != nil {
		t.Fatalf("review printed no address: %v", err)
	}
	return strings.TrimSpace(line), stop
}

// startServe runs the serve command, with its private Redis and its store in folder.
func startServe(t testing.TB, folder, token string) (address string, stop func()) {
	t.Helper()
	free := must(net.Listen("tcp", "127.0.0.1:0"))
	address = "http://" + free.Addr().String() + "/"
	_ = free.Close()
	command := exec.Command(crossfoot, "serve", "--data", folder, "--listen", free.Addr().String(), "--token", token)
	stop = start(t, command)
	for begun := time.Now(); time.Since(begun) < patience; time.Sleep(50 * time.Millisecond) {
		if status, _ := ask("GET", address+"readyz", nil); status == 200 {
			return address, stop
		}
	}
	t.Fatal("serve is not ready")
	return "", nil
}

func start(t testing.TB, command *exec.Cmd) (stop func()) {
	t.Helper()
	command.Stderr = t.Output()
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
