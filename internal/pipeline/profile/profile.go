package profile

import (
	"embed"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/crossfoot/crossfoot/internal/fault"
	"github.com/crossfoot/crossfoot/internal/output/export"
	"github.com/crossfoot/crossfoot/internal/pipeline"
	"github.com/crossfoot/crossfoot/internal/source/limit"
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

//go:embed *.yaml
var builtIn embed.FS

// BuiltIn gives the profile that is shipped under that name. Unlike [Load] it
// opens no file, so the name may come from anyone.
func BuiltIn(name string) (Profile, bool) {
	data, err := builtIn.ReadFile(name + ".yaml")
	if err != nil {
		return Profile{}, false
	}
	p, err := Parse(data)
	return p, err == nil
}

// Load reads the built-in profile of that name, or else the file. Its errors are
// a fault.BadOption.
func Load(name string) (Profile, error) {
	if p, ok := BuiltIn(name); ok {
		return p, nil
	}
	data, err := readFile(name)
	if errors.Is(err, fs.ErrNotExist) {
		err = errors.New("there is no such file; the built-in profiles are bank and invoice")
	}
	var p Profile
	if err == nil {
		p, err = Parse(data)
	}
	if err != nil {
		return Profile{}, fault.New(fault.BadOption, "profile %s: %v", name, err)
	}
	p.PasswordFile, p.Out = beside(name, p.PasswordFile), beside(name, p.Out)
	return p, nil
}

func beside(profile, path string) string {
	if rest, ok := strings.CutPrefix(path, "~/"); ok {
		if home, err := os.UserHomeDir(); err == nil {
			return filepath.Join(home, rest)
		}
	}
	if path == "" || filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(filepath.Dir(profile), path)
}

// Parse reads a profile's text, and opens no file that it names. Its errors are a
// fault.BadOption.
func Parse(data []byte) (Profile, error) {
	var p Profile
	root, err := parseYAML(data)
	if err == nil {
		err = p.read(root)
	}
	if err != nil {
		return Profile{}, fault.New(fault.BadOption, "%v", err)
	}
	return p, nil
}

func parseYAML(data []byte) (*yaml.Node, error) {
	if len(data) > maxBytes {
		return nil, errTooLarge
	}
	text, err := decode(data)
	if err != nil {
		return nil, err
	}
	decoder := yaml.NewDecoder(strings.NewReader(plainSpaces.Replace(text)))
	var first, second yaml.Node
	switch err := decoder.Decode(&first); {
	case errors.Is(err, io.EOF):
		return nil, errors.New("it is empty; write settings such as \"format: csv\" in it")
	case err != nil:
		return nil, syntaxError(err, text)
	}
	if err := decoder.Decode(&second); err == nil && !isNull(second.Content[0]) {
		return nil, at(&second, errors.New("a second YAML document begins here; a file holds one profile"))
	} else if err != nil && !errors.Is(err, io.EOF) {
		return nil, syntaxError(err, text)
	}
	if budget := maxNodes; !fits(&first, &budget) {
		return nil, errors.New("its aliases repeat too much, or refer to themselves")
	}
	return first.Content[0], nil
}

// plainSpaces undoes what copying from a web page or a letter does to spaces.
var plainSpaces = strings.NewReplacer("\u00a0", " ", "\u202f", " ", "\u200b", "", "\ufeff", "")

func syntaxError(err error, text string) error {
	advice := "check the indentation, and put quotes around a value that holds a colon or begins with a sign"
	if strings.Contains(text, "\n\t") {
		advice = "indent with spaces, not tabs"
	} else if strings.Contains(text, "```") {
		advice = "remove the lines of ``` around it"
	}
	return errors.New(strings.TrimPrefix(err.Error(), "yaml: ") + "; " + advice)
}
