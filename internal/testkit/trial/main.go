// Command trial puts a built crossfoot through trials that are too slow for the tests, or
// that measure time or memory. deploy/trial.mk has a make target for each.
package main

import (
	"errors"
	"os"

	"github.com/alecthomas/kong"
)

type trials struct {
	Bin string `default:"bin/crossfoot" type:"existingfile" help:"The program on trial."`

	Damage damageTrial `cmd:"" help:"Read cut and corrupted copies of a corpus."`
	Cores  coresTrial  `cmd:"" help:"Time two cores against one."`
	Growth growthTrial `cmd:"" help:"Time ever more pages and words."`
	Tags   tagsTrial   `cmd:"" help:"Time tagged files against the same without tags."`
	Memory memoryTrial `cmd:"" help:"Compare the peak memory of a long scan and a short one."`
	Ledger ledgerTrial `cmd:"" help:"Measure the peak memory of a long text ledger, in the command and the queue."`
	Soak   soakTrial   `cmd:"" help:"Look for leaks over many scanned pages in one process."`
}

func main() {
	var all trials
	command := kong.Parse(&all, kong.Name("trial"))
	folder, err := os.MkdirTemp("", "crossfoot-trial")
	command.FatalIfErrorf(err)
	command.FatalIfErrorf(errors.Join(command.Run(&bench{all.Bin, folder}), os.RemoveAll(folder)))
}
