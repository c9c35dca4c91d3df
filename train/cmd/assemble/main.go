// Command assemble turns the pages that readpages stored into RESULTS/SET/NAME.json, which
// the corpus's `score --results RESULTS` takes.
//
//	assemble PAGES RESULTS SET...
package main

import (
	"encoding/json"
	"log"
	"os"
	"path/filepath"

	"github.com/crossfoot/crossfoot/internal/pipeline"
	"github.com/crossfoot/crossfoot/train/stored"
)

func main() {
	if len(os.Args) < 4 {
		log.Fatal("usage: assemble PAGES RESULTS SET...")
	}
	for _, set := range os.Args[3:] {
		if err := assemble(filepath.Join(os.Args[1], set), filepath.Join(os.Args[2], set)); err != nil {
			log.Fatal(err)
		}
	}
}

func assemble(from, to string) error {
	files, err := os.ReadDir(from)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(to, 0o755); err != nil {
		return err
	}
	for _, file := range files {
		if filepath.Ext(file.Name()) != ".json" {
			continue
		}
		doc, err := stored.Load(filepath.Join(from, file.Name()))
		if err != nil {
			return err
		}
		result, err := pipeline.Assemble(doc.Pages, "", doc.Options)
		if err != nil {
			return err
		}
		data, err := json.Marshal(result)
		if err != nil {
			return err
		}
		if err := os.WriteFile(filepath.Join(to, file.Name()), data, 0o644); err != nil {
			return err
		}
	}
	return nil
}
