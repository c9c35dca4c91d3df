package export

import (
	"os"
	"path/filepath"

	"github.com/google/renameio/v2"
)

// WriteFile puts data at path whole or not at all, and makes the folders above it.
func WriteFile(path string, data []byte) error {
	dir := filepath.Dir(path)
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	return renameio.WriteFile(path, data, 0o666, renameio.WithTempDir(dir))
}
