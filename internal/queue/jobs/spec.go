package jobs

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"time"

	"github.com/crossfoot/crossfoot/internal/output/export"
	"github.com/crossfoot/crossfoot/internal/pipeline"
)

// Spec is what was asked for.
type Spec struct {
	Engine string `json:"engine"`
	// Inputs is one file, or the several of an --as-one document in order.
	Inputs   []Input   `json:"inputs"`
	Settings Settings  `json:"settings"`
	Name     string    `json:"name"`
	Priority Priority  `json:"priority"`
	Created  time.Time `json:"created"`
}

// Input is a file in the store.
type Input struct {
	SHA256 string `json:"sha256"`
	// Name is for messages about one file of several.
	Name string `json:"name,omitempty"`
	// Fault says why one file of several could not be submitted. The store lacks it.
	Fault string `json:"fault,omitempty"`
}

// Settings is all that can change a result, besides the files and the engine.
type Settings struct {
	Options pipeline.Options `json:"options"`
	// Export holds the record schema and the like. A download may override it.
	Export export.Options `json:"export,omitzero"`
}

func (s Spec) hashes() []string {
	hashes := make([]string, len(s.Inputs))
	for i, input := range s.Inputs {
		hashes[i] = input.SHA256
	}
	return hashes
}

// SHA256 is the hash that the result and the corrections go by.
func (s Spec) SHA256() string { return pipeline.JoinHashes(s.hashes()) }

// id is the same for the same bytes, settings and engine, whatever the name.
func (s Spec) id() (string, error) {
	settings, err := json.Marshal(s.Settings.plain())
	return digest(s.Engine + "\n" + s.SHA256() + "\n" + string(settings)), err
}

// plain leaves out the defaults, so that spelling one out makes no second job.
func (s Settings) plain() Settings {
	if s.Options.OCR == pipeline.OCRAuto {
		s.Options.OCR = ""
	}
	if s.Options.Lang == "eng" {
		s.Options.Lang = ""
	}
	if s.Options.Geometry.Strategy == "auto" {
		s.Options.Geometry.Strategy = ""
	}
	return s
}

func digest(text string) string {
	sum := sha256.Sum256([]byte(text))
	return hex.EncodeToString(sum[:16])
}
