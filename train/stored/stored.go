// Package stored keeps the pages of a corpus as they were read, so that fitting and
// scoring the second half of the pipeline cost no OCR.
package stored

import (
	"encoding/json"
	"os"
	"path/filepath"

	"github.com/crossfoot/crossfoot/internal/pipeline"
	"github.com/crossfoot/crossfoot/page"
)

// Document is a file's pages, and the options of its set.
type Document struct {
	Options pipeline.Options `json:"options"`
	Pages   []page.Page      `json:"pages"`
}

// Load reads what [Document.Save] wrote.
func Load(path string) (doc Document, err error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return doc, err
	}
	err = json.Unmarshal(data, &doc)
	return doc, err
}

// Save replaces the file at path in one step.
func (d Document) Save(path string) error {
	data, err := json.Marshal(d)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	if err := os.WriteFile(path+".new", data, 0o644); err != nil {
		return err
	}
	return os.Rename(path+".new", path)
}
