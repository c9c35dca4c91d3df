package main

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/crossfoot/crossfoot/internal/pipeline/isolate"
	"github.com/crossfoot/crossfoot/internal/testkit/sample"
)

// TestMain puts this very binary on the PATH as crossfoot.
func TestMain(m *testing.M) {
	if isolate.IsChild() {
		main()
	}
	testscript.Main(m, map[string]func(){"crossfoot": main})
}

// TestScripts runs testdata/script. Each NAME.pdf.txt in a script is typed into
// NAME.pdf first, and $TESTDATA is the project's testdata folder.
func TestScripts(t *testing.T) {
	testdata, err := filepath.Abs("../../testdata")
	if err != nil {
		t.Fatal(err)
	}
	cache, _ := os.UserCacheDir()
	testscript.Run(t, testscript.Params{
		Dir: "testdata/script",
		Setup: func(env *testscript.Env) error {
			env.Setenv("TESTDATA", testdata)
			env.Setenv("XDG_CACHE_HOME", cache)
			return filepath.WalkDir(env.WorkDir, typePDF)
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"status": expectStatus, "lock": lockPDF},
	})
}

func typePDF(path string, _ os.DirEntry, err error) error {
	if err != nil || !strings.HasSuffix(path, ".pdf.txt") {
		return err
	}
	text, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	return errors.Join(os.WriteFile(strings.TrimSuffix(path, ".txt"), sample.PDF(string(text)), 0o666), os.Remove(path))
}

// lockPDF is "lock FILE PASSWORD", which encrypts the file in place.
func lockPDF(ts *testscript.TestScript, _ bool, args []string) {
	locked, err := sample.Locked([]byte(ts.ReadFile(args[0])), args[1])
	ts.Check(err)
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), locked, 0o666))
}

// expectStatus is "status N COMMAND...", which wants that exit status.
func expectStatus(ts *testscript.TestScript, _ bool, args []string) {
	got := 0
	err := ts.Exec(args[1], args[2:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		got = exit.ExitCode()
	} else {
		ts.Check(err)
	}
	if strconv.Itoa(got) != args[0] {
		ts.Fatalf("the exit status is %d, want %s", got, args[0])
	}
}
