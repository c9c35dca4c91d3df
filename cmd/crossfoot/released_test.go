package main

import (
	"os"
	"regexp"
	"slices"
	"strings"
	"syscall"
	"testing"

	"github.com/crossfoot/crossfoot/internal/testkit/queuetest"
)

// released is what a user of 0.1.1 has: a store with three jobs and four corrections.
const released = "../../testdata/released/0.1.1"

func TestWhatRelease011StoredOpensWhole(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	queuetest.Must(t, os.CopyFS(s.path("data/crossfoot/store"), os.DirFS(released+"/store")))
	queuetest.Must(t, os.CopyFS(s.path("old"), os.DirFS(released)))
	s.want(0, "doctor", "ok: 3 jobs and 2 logs of corrections")
	s.want(0, "verify old/expected/torque.records.json", "")
	serve := s.working("serve --listen 127.0.0.1:0")
	// If it were killed, its Redis would still write to the folder while that is removed.
	defer serve.end(syscall.SIGTERM)
	queuetest.Eventually(t, "the jobs are listed", func() bool { return strings.Count(get(t, serve.url()+"/v1/jobs"), `"engine":"0.1.1"`) == 3 })
	for id, corrected := range map[string][]string{
		"21456ba775910544dee17ec5cefb4540": {"\nComice pears,48,912.0,1459.20\n", "\nPlums,35,420.5,967.16\n"},
		"ab4937c7469ad9ae271adf872cc268bf": {"\n2024-01-01,Corrected payee,945.36\n", "\n2024-01-02,Supplier B,45.43\n,,\n2024-01-03,"},
		"9815effd8780d62a705afc18f0e03da9": nil,
	} {
		want, err := os.ReadFile(released + "/expected/" + id + ".csv")
		queuetest.Must(t, err)
		if got := get(t, serve.url()+"/v1/jobs/"+id+"/result?format=csv"); got != string(want) {
			t.Errorf("job %s gives\n%s", id, got)
		}
		rerun := strings.TrimSpace(s.want(0, "jobs rerun "+id, "").stdout)
		job := serve.url() + "/v1/jobs/" + rerun
		queuetest.Eventually(t, "the rerun has ended", func() bool { return strings.Contains(get(t, job), `"ended"`) })
		// A later engine may join the parts of a table, but keeps every row.
		got := get(t, job+"/result?format=csv")
		for line := range strings.Lines(string(want)) {
			if !strings.HasPrefix(line, "#") && !strings.HasPrefix(line, "column 0") {
				corrected = append(corrected, line)
			}
		}
		if rerun == id || strings.Contains(get(t, job+"/result"), "unplaced_corrections") || slices.ContainsFunc(corrected, func(part string) bool { return !strings.Contains(got, part) }) {
			t.Errorf("job %s, rerun as %s, gives\n%s", id, rerun, got)
		}
	}
	sealed, err := os.ReadFile(released + "/expected/torque.records.json")
	queuetest.Must(t, err)
	seal := regexp.MustCompile(`"seal": "[^"]+"`).Find(sealed)
	s.want(0, "extract --profile old/inputs/torque.yaml --set site_id=TWR-8842 -f records old/inputs/torque.pdf", string(seal))

	queuetest.Must(t, os.Remove(s.path("data/crossfoot/store/corrections/5a1d1bc14809b857b430652dcd41383c6149cf3d0730b8059f29124647f6f75d/00000001.json")))
	queuetest.Must(t, os.Remove(s.path("data/crossfoot/store/results/ab4937c7469ad9ae271adf872cc268bf/1.json")))
	if said := s.want(1, "doctor", "1.json is missing").stdout; strings.Count(said, "FAILED") != 2 {
		t.Errorf("doctor says\n%s", said)
	}
}
