package profile

import (
	"errors"

	"github.com/crossfoot/crossfoot/internal/export"
	"github.com/crossfoot/crossfoot/internal/limit"
	"github.com/crossfoot/crossfoot/internal/pipeline"
)

// Profile is the settings for a family of documents. The zero value is the default.
type Profile struct {
	Options pipeline.Options
	Limits  limit.Limits
	// PasswordFile, like Out, is relative to the working folder here.
	PasswordFile string
	Jobs         int
	AsOne        bool

	Format                 export.Format
	Export                 export.Options
	Out                    string
	Combine, Resume, Quiet bool
}

// Load reads the profile in a file, or the built-in one of that name.
func Load(string) (Profile, error) { return Profile{}, errors.ErrUnsupported }
