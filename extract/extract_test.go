package extract_test

import (
	"bytes"
	"context"
	"errors"
	"os"
	"os/exec"
	"reflect"
	"strings"
	"sync"
	"testing"

	"github.com/crossfoot/crossfoot/extract"
	"github.com/crossfoot/crossfoot/internal/testkit/sample"
)

const accounts = `Goods           Crates        Amount
Apples             120      3,024.70
Pears               48      1,459.20
Plums               35        967.15
Total              203      5,415.05
<page>
<page>
Thank you for your order.`

func TestErrorsHaveTheirClass(t *testing.T) {
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	pdf := string(sample.PDF(accounts))
	for name, test := range map[string]struct {
		ctx  context.Context
		file string
		opts extract.Options
		want error
	}{
		"empty":          {t.Context(), "", extract.Options{}, extract.ErrUnreadable},
		"another kind":   {t.Context(), "a,b\n1,2\n", extract.Options{}, extract.ErrUnreadable},
		"too many pages": {t.Context(), pdf, extract.Options{Limits: extract.Limits{Pages: 2}}, extract.ErrOverLimit},
		"locked":         {t.Context(), string(must(sample.Locked([]byte(pdf), "sesame"))), extract.Options{Passwords: []string{"barley"}}, extract.ErrLocked},
		"wrong mode":     {t.Context(), pdf, extract.Options{OCR: "often"}, extract.ErrOption},
		"cancelled":      {ended, pdf, extract.Options{}, context.Canceled},
	} {
		if doc, err := extract.Read(test.ctx, strings.NewReader(test.file), test.opts); doc != nil || !errors.Is(err, test.want) {
			t.Errorf("%s: got %v, want %v", name, err, test.want)
		}
	}
}

func TestCallsAtOnceGiveTheSameResult(t *testing.T) {
	want, err := extract.Read(t.Context(), bytes.NewReader(sample.PDF(accounts)), extract.Options{})
	if err != nil {
		t.Fatal(err)
	}
	var calls sync.WaitGroup
	for jobs := range 6 {
		calls.Go(func() {
			if got, err := extract.Read(t.Context(), bytes.NewReader(sample.PDF(accounts)), extract.Options{Jobs: jobs}); !reflect.DeepEqual(got, want) {
				t.Errorf("%d jobs give %+v, %v", jobs, got, err)
			}
		})
	}
	calls.Wait()
}

func goTool(t *testing.T, dir string, env []string, args ...string) string {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), "go", args...)
	cmd.Dir, cmd.Env = dir, append(os.Environ(), env...)
	out, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("go %v: %v\n%s", args, err, out)
	}
	return string(out)
}

func TestGeometryAndReconcileNeedNoCgo(t *testing.T) {
	goTool(t, "..", []string{"CGO_ENABLED=0"}, "build", "./geometry", "./reconcile", "./page", "./table")
}

func TestAnotherModuleCanImportIt(t *testing.T) {
	root, dir := strings.TrimSpace(goTool(t, ".", nil, "list", "-m", "-f", "{{.Dir}}")), t.TempDir()
	for name, text := range map[string]string{
		"go.mod": "module example.com/user\n\ngo 1.26.0\n",
		"main.go": `package main
			import ("context"; "fmt"; "os"; "github.com/crossfoot/crossfoot/extract")
			func main() {
				doc, err := extract.File(context.Background(), os.Args[1], extract.Options{})
				fmt.Println(err, doc.Tables[0].Columns[2].Name)
			}`,
	} {
		if err := os.WriteFile(dir+"/"+name, []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	// A workspace takes the clone's own go.sum, so nothing is fetched.
	goTool(t, dir, nil, "work", "init", ".", root)
	if out := goTool(t, dir, nil, "run", ".", root+"/testdata/torque.pdf"); !strings.HasSuffix(out, "<nil> Torque Spec: Min\n") {
		t.Errorf("got %q", out)
	}
}
