package main

import (
	"encoding/json"
	"flag"
	"fmt"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/redis/go-redis/v9"
	"golang.org/x/sys/unix"

	"github.com/crossfoot/crossfoot/internal/queue/jobs"
	"github.com/crossfoot/crossfoot/internal/testkit/queuetest"
)

var (
	chaos          = flag.Bool("chaos", false, "run the tests of chaos, which take some minutes")
	chaosDocuments = flag.Int("chaos-documents", 300, "the size of those tests")
)

// storm is three workers, their Redis and store, and the means to hurt them.
type storm struct {
	*site
	startRedis func() daemon
	redis      daemon
	hook       string
	// workers holds the living three last.
	workers []daemon

	mu sync.Mutex
	// endings holds, for each job, the ids of the endings that the webhook heard of.
	endings map[string]map[string]bool
}

func TestChaos(t *testing.T) {
	if !*chaos {
		t.Skip("run it with make chaos")
	}
	s := &storm{site: newSite(t), endings: map[string]map[string]bool{}}
	s.writeDocuments()
	direct := s.run("extract --out direct in")

	receiver := httptest.NewServer(s)
	defer receiver.Close()
	s.hook, s.startRedis = receiver.URL, s.shareRedis()
	s.redis = s.startRedis()
	for range 3 {
		s.addWorker()
	}
	submitted, start := make(chan outcome, 1), time.Now()
	go func() { submitted <- s.run("submit --wait --out queued in") }()
	s.rage()
	queued := <-submitted

	if queued.status != direct.status || !strings.HasSuffix(queued.stderr, lastLine(direct.stderr)) {
		t.Errorf("extract ended with %d: %s\nsubmit with %d: %s", direct.status, direct.stderr, queued.status, queued.stderr)
	}
	results := s.sameFiles("direct", "queued")
	s.wantEachEndedOnce(strings.Fields(queued.stdout))
	t.Logf("%d results compared after %v; %s", results, time.Since(start).Round(time.Second), lastLine(queued.stderr))
}

func lastLine(text string) string { return text[strings.LastIndex(strings.TrimSpace(text), "\n")+1:] }

func (s *storm) writeDocuments() {
	for i := range *chaosDocuments {
		data := ledger(i, 1+i%7)
		switch {
		case i%12 == 0:
			data = scan(s.t, i)
		case i%25 == 1:
			data = ledger(i, 60)
		case i%60 == 2:
			data = data[:len(data)/3]
		case i%60 == 3:
			data = fmt.Append(nil, "not a document ", i)
		}
		s.write(fmt.Sprintf("in/%d/%d.pdf", i/100, i), data)
	}
}

// ServeHTTP is the webhook's receiver.
func (s *storm) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	var news struct {
		ID  string
		Job jobs.Job
	}
	if json.NewDecoder(r.Body).Decode(&news) != nil {
		w.WriteHeader(http.StatusBadRequest)
		return
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.endings[news.Job.ID] == nil {
		s.endings[news.Job.ID] = map[string]bool{}
	}
	s.endings[news.Job.ID][news.ID] = true
}

func (s *storm) heard() int {
	s.mu.Lock()
	defer s.mu.Unlock()
	return len(s.endings)
}

func (s *storm) await(endings int) {
	// A killed worker's tasks come back after up to two minutes.
	for deadline := time.Now().Add(5 * time.Minute); s.heard() < endings; time.Sleep(5 * time.Millisecond) {
		if time.Now().After(deadline) {
			s.t.Fatalf("stuck at %d endings:\n%s", s.heard(), s.run("jobs list --state running").stdout)
		}
	}
}

// rage ties each blow to progress, so that all land while there is work under way.
func (s *storm) rage() {
	for i, blow := range []func() string{
		s.killChildren, s.killWorker, s.restartRedis, s.killChildren, s.killWorker, s.wipeRedis,
		s.killChildren, s.breakStore, s.killWorker, s.restartRedis, s.killChildren, s.killWorker,
	} {
		s.await(*chaosDocuments * (1 + 4*i) / 60)
		heard := s.heard()
		if s.t.Logf("at %3d endings: %s", heard, blow()); heard == *chaosDocuments {
			s.t.Error("the work was over before the blow")
		}
	}
}

func (s *storm) addWorker() {
	s.workers = append(s.workers, s.working("worker --concurrency 1 --webhook-secret x --webhook "+s.hook))
}

func (s *storm) killWorker() string {
	i := len(s.workers) - 1 - rand.N(3)
	s.workers[i].end(syscall.SIGKILL)
	s.workers[i], s.workers[len(s.workers)-3] = s.workers[len(s.workers)-3], s.workers[i]
	s.addWorker()
	return "killed a worker"
}

func (s *storm) killChildren() string {
	killed := 0
	queuetest.Eventually(s.t, "a worker has a child", func() bool {
		for _, worker := range s.workers[len(s.workers)-3:] {
			for _, pid := range childrenOf(worker.Process.Pid) {
				if syscall.Kill(pid, syscall.SIGKILL) == nil {
					killed++
				}
			}
		}
		return killed > 0
	})
	return fmt.Sprint("killed children: ", killed)
}

var parentField = regexp.MustCompile(`\nPPid:\t(\d+)\n`)

func childrenOf(parent int) (pids []int) {
	statuses, _ := filepath.Glob("/proc/[0-9]*/status")
	for _, path := range statuses {
		status, _ := os.ReadFile(path)
		pid, err := strconv.Atoi(filepath.Base(filepath.Dir(path)))
		if field := parentField.FindSubmatch(status); err == nil && field != nil && string(field[1]) == strconv.Itoa(parent) {
			pids = append(pids, pid)
		}
	}
	return pids
}

func (s *storm) restartRedis() string {
	s.redis.end(syscall.SIGKILL)
	time.Sleep(3 * time.Second)
	s.redis = s.startRedis()
	return "killed Redis and started it 3 s later"
}

func (s *storm) wipeRedis() string {
	client := redis.NewClient(&redis.Options{Addr: "127.0.0.1:" + s.redis.Args[len(s.redis.Args)-1]})
	defer client.Close()
	queuetest.Must(s.t, client.FlushAll(s.t.Context()).Err())
	return "wiped Redis"
}

// breakStore puts a file where the folder was, so that every use of it fails.
func (s *storm) breakStore() string {
	s.write("broken", nil)
	swap := func() {
		queuetest.Must(s.t, unix.Renameat2(unix.AT_FDCWD, s.path("store"), unix.AT_FDCWD, s.path("broken"), unix.RENAME_EXCHANGE))
	}
	swap()
	time.Sleep(10 * time.Second)
	swap()
	return "broke the store for 10 s"
}

// wantEachEndedOnce asks the webhook, the workers' logs, the store and the index.
func (s *storm) wantEachEndedOnce(ids []string) {
	s.await(*chaosDocuments)
	var logs string
	for _, worker := range s.workers {
		logs += worker.log()
	}
	list := s.run("jobs list").stdout
	if len(ids) != *chaosDocuments || strings.Count(list, "\n") != 1+*chaosDocuments {
		s.t.Errorf("%d ids were printed, and the list is\n%s", len(ids), list)
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, id := range ids {
		stored, _ := filepath.Glob(s.path("store/jobs/" + id + "/end-*"))
		logged, listed := strings.Count(logs, `"job ended" job=`+id), strings.Contains(list, id+"  done") || strings.Contains(list, id+"  failed")
		// A worker may be killed between ending a job and logging that.
		if len(s.endings[id]) != 1 || len(stored) != 1 || logged > 1 || !listed {
			s.t.Errorf("job %s: heard %v, stored %v, logged %d times, listed as ended: %v", id, s.endings[id], stored, logged, listed)
		}
	}
}
