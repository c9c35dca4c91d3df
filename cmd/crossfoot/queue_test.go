package main

import (
	"bytes"
	"crypto/x509"
	"encoding/pem"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/pdfcpu/pdfcpu/pkg/api"
	"github.com/pdfcpu/pdfcpu/pkg/pdfcpu/model"

	"github.com/crossfoot/crossfoot/internal/testkit/queuetest"
	"github.com/crossfoot/crossfoot/internal/testkit/sample"
)

func TestTheQueueGivesTheBytesOfExtract(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	s.shareRedis()()
	worker := s.working("worker")
	s.write("in/scan.pdf", scan(t, 1))
	s.write("in/junk.pdf", []byte("junk"))
	s.write("in/empty.pdf", nil)
	s.write("in/2025/ledger.pdf", ledger(1, 13))
	s.write("in/2025/same again.pdf", ledger(1, 13))
	s.write("in/2026/ledger.pdf", ledger(2, 1))
	s.write("in/notes.txt", []byte("Scanned on Monday"))
	s.write("book/1.pdf", ledger(3, 1))
	s.write("book/2.psd", []byte("8BPS\x00\x01"))
	s.write("book/3.pdf", nil)
	s.write("book/SCAN4", ledger(4, 1))
	s.want(1, "extract --as-one book", "page 2: 2.psd: it is no PDF")
	s.want(0, "extract -f long in/2026 book/1.pdf", "2 files")
	for i, flags := range []string{
		"in", "-f csv in", "-f xlsx in", "-f html in", "-f md in", "-f table in", "-f report in", "--combine -f csv in",
		"--as-one in/2025", "--pages 2-4 --no-stitch in/2025 in/2026", "--resume in", "--as-one book", "-f long --combine in",
	} {
		direct, queued := s.run(fmt.Sprintf("extract --out e%d %s", i, flags)), s.run(fmt.Sprintf("submit --wait --out q%d %s", i, flags))
		if direct.status != queued.status || direct.stderr != queued.stderr || s.sameFiles(fmt.Sprint("e", i), fmt.Sprint("q", i)) == 0 {
			t.Errorf("%s:\nextract %+v\nsubmit  %+v", flags, direct, queued)
		}
	}
	if again := s.run("submit --resume --out q10 in/2025"); strings.Count(again.stdout, "\n") != 2 {
		t.Errorf("other names were skipped: %+v", again)
	}
	if again := s.run("submit --resume --out q10 in/2025"); again.stdout != "" {
		t.Errorf("what was done was submitted: %+v", again)
	}
	if direct, queued := s.run("extract in/2026"), s.run("submit --wait in/2026"); direct.stdout != queued.stdout {
		t.Errorf("on standard output:\nextract %+v\nsubmit  %+v", direct, queued)
	}
	if status := worker.end(syscall.SIGTERM); status != 0 {
		t.Errorf("the worker ended with %d:\n%s", status, worker.log())
	}
}

func get(t testing.TB, url string) string {
	t.Helper()
	response, err := http.Get(url)
	queuetest.Must(t, err)
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	queuetest.Must(t, err)
	return string(body)
}

func TestServeIsAllInOneAndKeepsItsJobs(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	s.want(2, "jobs list", "no crossfoot serve is running")
	s.want(2, "serve --listen 0.0.0.0:0", "set a token")
	s.write("tray/a.pdf", ledger(1, 3))
	serve := s.working("serve --listen 127.0.0.1:0 --watch tray --settle 100ms --out done --format csv")
	queuetest.Eventually(t, "the watched file comes out", func() bool {
		results, _ := filepath.Glob(s.path("done/a.*.csv"))
		_, err := os.Stat(s.path("tray/submitted/a.pdf"))
		return len(results) == 1 && err == nil
	})
	id := strings.TrimSpace(s.want(0, "submit tray/submitted/a.pdf", "").stdout)
	serve.end(syscall.SIGKILL)

	serve = s.working("serve --listen 127.0.0.1:0")
	if got, want := get(t, serve.url()+"/v1/jobs/"+id+"/result"), s.run("extract tray/submitted/a.pdf").stdout; got != want {
		t.Errorf("got %.300s", got)
	}
	if status := serve.end(syscall.SIGTERM); status != 0 {
		t.Errorf("serve ended with %d:\n%s", status, serve.log())
	}
	s.want(2, "jobs list", "no crossfoot serve is running")
}

func TestJobsCommands(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	s.shareRedis()()
	s.write("a.pdf", ledger(1, 1))
	s.write("b\x1b[2J.pdf", []byte("junk"))
	ids := strings.Fields(s.want(1, "submit a.pdf b\x1b[2J.pdf missing.pdf", "missing.pdf: there is no such file").stdout)
	s.want(2, "jobs cancel", "give job ids")
	s.want(0, "jobs cancel --name A.PDF", ids[0])
	s.want(0, "jobs list --state cancelled", "a.pdf")
	s.want(0, "jobs retry "+ids[0][:6], ids[0])
	s.working("worker")
	s.run("submit --wait a.pdf b\x1b[2J.pdf")
	if list := s.want(0, "jobs list", "it is no PDF"); strings.Contains(list.stdout, "\x1b") {
		t.Errorf("an escape code reached the terminal: %q", list.stdout)
	}
	s.want(0, "jobs show "+ids[0], `"round": 2`)
	s.want(0, "jobs list --json --state done", `"pages_read":1`)
	s.want(1, "jobs retry "+ids[0], "nothing to retry")
	s.want(0, "jobs retry --all", ids[1])
	s.want(0, "jobs rerun --all", "no job is affected")
	s.want(0, "jobs reindex", "2 jobs listed")
	s.want(2, "jobs delete --older-than soon", "like 30d")
	s.env = append(s.env, "CROSSFOOT_NAME=pdf")
	s.want(2, "jobs delete", "variables alone delete nothing")
	s.want(0, "jobs delete --older-than 30d", "no job is affected")
	s.want(0, "jobs delete --older-than 0s --state done", ids[0])
	s.want(1, "jobs show "+ids[0], "no such job")
	s.want(2, "jobs list --store elsewhere", "another store")
}

func TestABatchIsCountedExportedAndDeleted(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	s.shareRedis()()
	s.working("worker")
	s.write("in/2.pdf", ledger(2, 1))
	s.write("in/10.pdf", ledger(10, 2))
	s.write("in/notes.txt", []byte("Scanned on Monday"))
	s.want(0, "submit --wait --batch may in", "in/notes.txt: skipped: it is no PDF")
	s.want(0, "jobs batches may --json", `"found":3,"skipped":1`)
	for _, format := range []string{"csv", "long", "xlsx"} {
		if direct, queued := s.run("extract --combine in -f "+format), s.run("jobs export may --combine -f "+format); direct.stdout != queued.stdout || queued.status != 0 {
			t.Errorf("%s: jobs export gives %+v", format, queued)
		}
	}
	if apart := s.run("extract -f long in"); apart.stdout != s.run("extract -f long --combine in").stdout || !strings.Contains(apart.stderr, "1 file skipped") {
		t.Errorf("without --combine: %+v", apart)
	}
	s.want(0, "jobs export may -o may.zip", "2 results")
	s.want(1, "jobs export june -o june.zip", "no such batch")
	s.want(0, "jobs delete --batch may --dry-run", "10.pdf: would delete the job, 2 pages, the result, 1 submitted file")
	s.want(0, "jobs delete --batch may", "2.pdf: deleted the job")
	s.want(1, "jobs batches may", "no such batch")
}

func TestAJobThatMissesItsSchemaNeedsReview(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	s.shareRedis()()
	s.write("a.pdf", sample.PDF("Goods      Crates     Kg\nPears         120    210\nPlums         300    417\nTotal         420    627"))
	s.write("light.yaml", []byte("records:\n  fields:\n    kg: {headers: [Kg], type: number}\n  rules: [kg < 300]"))
	s.working("worker")
	s.want(3, "submit --wait --profile light.yaml a.pdf", "")
	s.want(0, "jobs list --json --status needs_review", `"problems":["table 1`)
}

// certify writes a certificate for 127.0.0.1 and its key, and has the site trust it.
func (s *site) certify() {
	server := httptest.NewTLSServer(nil)
	defer server.Close()
	key, err := x509.MarshalPKCS8PrivateKey(server.TLS.Certificates[0].PrivateKey)
	queuetest.Must(s.t, err)
	s.write("key.pem", pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: key}))
	s.write("cert.pem", pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: server.Certificate().Raw}))
	s.env = append(s.env, "SSL_CERT_FILE="+s.path("cert.pem"))
}

func TestRedisOverTLSAndNoPasswordInAnyRecord(t *testing.T) {
	t.Parallel()
	s, port := newSite(t), queuetest.Ports(t, 1)[0]
	s.certify()
	redis := s.redis(port, "--port 0 --tls-port "+port+" --tls-cert-file cert.pem --tls-key-file key.pem --tls-auth-clients no --requirepass sesame@redis --appendonly yes")
	s.env = append(s.env, "CROSSFOOT_REDIS=rediss://:sesame%40redis@127.0.0.1:"+port+"/1", "CROSSFOOT_STORE=store")
	var locked bytes.Buffer
	settings := model.NewStatelessConfiguration()
	settings.UserPW, settings.OwnerPW, settings.EncryptUsingAES, settings.EncryptKeyLength = "sesame-pdf", "sesame-owner", true, 256
	queuetest.Must(t, api.Encrypt(t.Context(), bytes.NewReader(ledger(1, 1)), &locked, settings))
	s.write("locked.pdf", locked.Bytes())
	s.write("passwords", []byte("sesame-wrong\r\nsesame-pdf\r\n"))

	worker := s.working("worker --password-file passwords --log-level debug --log-format json")
	said := fmt.Sprint(
		s.want(0, "submit --wait --password-file passwords locked.pdf", "Part-0001-00"),
		s.want(1, "jobs list --redis rediss://:sesame-typo@127.0.0.1:"+port, "WRONGPASS"),
		s.want(2, "jobs list --redis rediss://:sesame/%@127.0.0.1:"+port, "percent-encoded"),
	)
	worker.end(syscall.SIGTERM)
	redis.end(syscall.SIGTERM)
	if said += worker.log(); strings.Contains(said, "sesame") || !strings.Contains(said, `"page":1`) {
		t.Errorf("the commands said %s", said)
	}
	for _, dir := range []string{"store", "appendonlydir"} {
		queuetest.Must(t, filepath.WalkDir(s.path(dir), func(path string, _ os.DirEntry, err error) error {
			if data, _ := os.ReadFile(path); bytes.Contains(data, []byte("sesame")) {
				return errors.New(path + " holds a password")
			}
			return err
		}))
	}
}
