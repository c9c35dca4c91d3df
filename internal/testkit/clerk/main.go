// Command clerk reviews stored pages as a person would who makes no mistake. It answers
// each card from the corpus's truth, confirms what the truth is silent on, and repairs no layout.
//
//	clerk [-faults | -blind] PAGES SET_FOLDER...
//
// PAGES is what train/cmd/readpages stored. Blind documents are left out, except with -blind.
package main

import (
	"context"
	"flag"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/crossfoot/crossfoot/internal/pipeline"
	"github.com/crossfoot/crossfoot/internal/queue/store"
	"github.com/crossfoot/crossfoot/internal/review"
	"github.com/crossfoot/crossfoot/train/stored"
)

var (
	listFaults = flag.Bool("faults", false, "list the figures that stay wrong")
	onlyBlind  = flag.Bool("blind", false, "give the totals of the blind documents")
)

// score adds up a set.
type score struct {
	// delivered counts all figures of the results, and known those of the truth. Of these,
	// placed have a cell of their own, which was right before or after the review.
	delivered, known, placed, before, after int
	// cards are answered with one key each. seen counts their cells, and retyped the odd ones.
	cards, seen, retyped int
}

func (s score) String() string {
	per100 := func(n, of int) float64 { return 100 * float64(n) / float64(of) }
	return fmt.Sprintf("%d of %d true figures have a cell of their own; right: %.2f%% before, %.2f%% after\n"+
		"  for each 100 of %d delivered figures: %.2f cards, %.2f cells retyped, %.1f crops seen",
		s.placed, s.known, per100(s.before, s.placed), per100(s.after, s.placed),
		s.delivered, per100(s.cards, s.delivered), per100(s.retyped, s.delivered), per100(s.seen, s.delivered))
}

func main() {
	if flag.Parse(); flag.NArg() < 2 || *listFaults && *onlyBlind {
		log.Fatal("usage: clerk [-faults | -blind] PAGES SET_FOLDER...")
	}
	for _, set := range flag.Args()[1:] {
		total, err := reviewSet(filepath.Join(flag.Arg(0), filepath.Base(set)), set)
		if err != nil {
			log.Fatal(err)
		}
		fmt.Printf("%s: %v\n", filepath.Base(set), total)
	}
}

func reviewSet(pages, set string) (total score, err error) {
	folder, err := os.MkdirTemp("", "crossfoot-clerk-")
	if err != nil {
		return total, err
	}
	defer os.RemoveAll(folder)
	files, err := os.ReadDir(pages)
	if err != nil {
		return total, err
	}
	blind, _ := os.ReadFile(filepath.Join(set, "BLIND")) // Not every set has such a list.
	for _, file := range files {
		name, isStored := strings.CutSuffix(file.Name(), ".json")
		if !isStored || slices.ContainsFunc(strings.Fields(string(blind)), func(b string) bool { return strings.TrimSuffix(b, filepath.Ext(b)) == name }) != *onlyBlind {
			continue
		}
		if err := total.add(review.NewLog(store.Folder(folder)), name, filepath.Join(pages, file.Name()), filepath.Join(set, name+".truth.json")); err != nil {
			return total, fmt.Errorf("%s: %w", name, err)
		}
	}
	return total, nil
}

func (s *score) add(corrections *review.Log, name, pagesFile, truthFile string) error {
	read, err := stored.Load(pagesFile)
	if err != nil {
		return err
	}
	doc, err := pipeline.Assemble(read.Pages, name, read.Options)
	if err != nil {
		return err
	}
	printed, known, err := loadTruth(truthFile, &doc)
	if err != nil {
		return err
	}
	result, err := s.work(context.Background(), corrections.Open(doc, read.Options), printed)
	if err != nil {
		return err
	}
	s.known, s.delivered = s.known+known, s.delivered+result.Tally().Figures
	for i, t := range result.Document.Tables {
		for j, c := range t.Cells {
			text, ok := printed[position{i, c.Row, c.Col}]
			if !ok || !isFigure(text) {
				continue
			}
			if s.placed++; plain(doc.Tables[i].Cells[j].Text) == plain(text) {
				s.before++
			}
			if plain(c.Text) == plain(text) {
				s.after++
			} else if *listFaults {
				fmt.Printf("%s table %d r%d c%d: %q is %q, confidence %.4f, covered %t\n", name, i, c.Row, c.Col, text, c.Text, c.Confidence, c.Covered)
			}
		}
	}
	return nil
}

// work answers the first card until there is none.
func (s *score) work(ctx context.Context, book *review.Book, printed map[position]string) (review.Result, error) {
	for {
		result, err := book.Result(ctx)
		if err != nil {
			return result, err
		}
		tasks := review.Tasks(&result.Document, nil)
		if len(tasks) == 0 {
			return result, nil
		}
		e := s.answer(result, tasks[0], printed)
		e.By, e.Despite = "clerk", []review.Risk{review.Slip, review.Breaks, review.Ends}
		if _, err := book.Record(ctx, e, result.Seen()); err != nil {
			return result, err
		}
	}
}

// answer closes a check only when all of its figures have been seen to be as read.
func (s *score) answer(result review.Result, task review.Task, printed map[position]string) review.Entry {
	s.cards++
	if task.Kind == review.TableTask || task.Kind == review.PageTask {
		return review.Entry{Action: review.Action("settle_" + task.Kind), Place: task.Place, Kind: string(task.Flag)}
	}
	e, closes := review.Entry{Action: review.Sheet}, task.Kind == review.CheckTask && task.More == 0
	for _, c := range task.Cells {
		part := review.Part{Action: review.SetText, Place: c.Place(), Old: c.Text, New: c.Text}
		if text, ok := printed[position{c.Table, c.Row, c.Col}]; ok && plain(text) != plain(c.Text) {
			part.New, closes = text, false
			s.retyped++
		}
		e.Parts = append(e.Parts, part)
		s.seen++
	}
	for _, check := range task.Checks {
		if closes {
			e.Parts = append(e.Parts, review.Acceptance(&result.Document.Tables[task.Table], check))
		}
	}
	return e
}
