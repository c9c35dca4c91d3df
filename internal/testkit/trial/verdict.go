package main

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"time"

	"github.com/crossfoot/crossfoot/table"
)

// patience is far more than any sound file of the corpus needs, even on a busy machine.
const patience = 4 * time.Minute

// attempt is one run of extract on one file.
type attempt struct {
	name   string
	status int
	said   string
	// doc has no pages if there was no result.
	doc table.Document
}

func (b *bench) attempt(name string, data []byte) (attempt, error) {
	path, err := b.write(name, data)
	if err != nil {
		return attempt{}, err
	}
	defer os.Remove(path)
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	var said bytes.Buffer
	cmd := b.extract(ctx, "--no-stitch", path)
	cmd.Stderr = &said
	out, err := cmd.Output()
	if _, ran := errors.AsType[*exec.ExitError](err); err != nil && !ran {
		return attempt{}, err
	}
	a := attempt{name: name, status: cmd.ProcessState.ExitCode(), said: said.String()}
	// Output that is no document leaves the attempt without pages, which judge minds.
	_ = json.Unmarshal(out, &a.doc)
	return a, nil
}

type verdict int

const (
	right verdict = iota
	flagged
	refused
	// quiet is a result that differs from the original's with nothing to warn of it.
	quiet
	broke
)

func (a attempt) judge(original attempt) (v verdict, why string) {
	switch {
	case !slices.Contains([]int{0, 1, 3, 4}, a.status), strings.Contains(a.said, "s the reader ("):
		return broke, fmt.Sprintf("exit status %d: %.300s", a.status, a.said)
	case len(a.doc.Pages) == 0 && a.status == 1 && strings.Contains(a.said, a.name+": "):
		return refused, ""
	case len(a.doc.Pages) != len(original.doc.Pages):
		return quiet, fmt.Sprintf("%d pages of %d", len(a.doc.Pages), len(original.doc.Pages))
	}
	for _, p := range a.doc.Pages {
		got, doubted := cellsOn(a.doc, p.Page)
		want, _ := cellsOn(original.doc, p.Page)
		switch {
		case p.Outcome == table.PageFailed || len(p.Flags) > 0 && (len(original.doc.Pages[p.Page-1].Flags) == 0 || !slices.Equal(got, want)):
			v = flagged
		case slices.Equal(got, want):
		case len(missing(missing(got, want), doubted)) == 0 && len(missing(want, got)) <= len(missing(got, want)):
			v = flagged
		default:
			return quiet, fmt.Sprintf("page %d lost %.20q and gained %.20q", p.Page, few(missing(want, got)), few(missing(got, want)))
		}
	}
	return v, ""
}

// cellsOn lists the texts of a page's filled cells, and those of them that are flagged.
func cellsOn(doc table.Document, number int) (texts, doubted []string) {
	for _, t := range doc.Tables {
		for _, c := range t.Cells {
			if c.Page != number || c.Text == "" {
				continue
			}
			if texts = append(texts, c.Text); len(c.Flags)+len(t.Flags) > 0 {
				doubted = append(doubted, c.Text)
			}
		}
	}
	return texts, doubted
}

// missing gives what is left of some texts when each of the others has struck out one like it.
func missing(texts, others []string) (left []string) {
	counts := map[string]int{}
	for _, text := range others {
		counts[text]++
	}
	for _, text := range texts {
		if counts[text]--; counts[text] < 0 {
			left = append(left, text)
		}
	}
	return left
}

func few(texts []string) []string { return texts[:min(len(texts), 5)] }
