package font

import (
	"archive/zip"
	_ "embed" // for the CMaps
	"io/fs"
	"strings"
	"sync"
)

//go:embed data/cmaps.zip
var packedCMaps string

var unpacked struct {
	sync.Mutex
	maps map[string]*cmap
}

// predefined gives one of Adobe's CMaps for Chinese, Japanese and Korean, or nil. Each is parsed once.
func predefined(name string) *cmap {
	if name == "" || strings.HasPrefix(name, "Identity") {
		return nil
	}
	unpacked.Lock()
	defer unpacked.Unlock()
	return unpack(name)
}

func unpack(name string) *cmap {
	if m := unpacked.maps[name]; m != nil {
		return m
	}
	archive, err := zip.NewReader(strings.NewReader(packedCMaps), int64(len(packedCMaps)))
	if err != nil {
		return nil
	}
	data, err := fs.ReadFile(archive, name)
	if err != nil {
		return nil
	}
	m := parseCMap(data)
	m.buildOn(unpack(m.parentName))
	if unpacked.maps == nil {
		unpacked.maps = map[string]*cmap{}
	}
	unpacked.maps[name] = m
	return m
}

// collection gives the map from the character ids of one of Adobe's collections to text, or nil.
func collection(ordering string) *cmap {
	if ordering == "" || ordering == "Identity" {
		return nil
	}
	return predefined("Adobe-" + ordering + "-UCS2")
}
