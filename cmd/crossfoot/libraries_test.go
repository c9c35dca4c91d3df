package main

import (
	"strings"
	"testing"
)

func TestALibraryThatIsMissingIsNamed(t *testing.T) {
	if err := openLibraries(" libm.so.6 "); err != nil {
		t.Error(err)
	}
	if err := openLibraries("libm.so.6 libgone.so.1"); err == nil || !strings.Contains(err.Error(), "libgone.so.1") {
		t.Errorf("got %v", err)
	}
}
