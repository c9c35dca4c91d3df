package main

/*
#cgo LDFLAGS: -ldl
#include <dlfcn.h>
#include <stdlib.h>

// The reason for a failure belongs to the thread, so it is fetched in the same call.
static char *open_library(const char *name) { return dlopen(name, RTLD_LAZY | RTLD_GLOBAL) ? NULL : dlerror(); }
*/
import "C"

import (
	"context"
	"fmt"
	"runtime"
	"strings"
	"sync"
	"unsafe"

	"github.com/crossfoot/crossfoot/internal/pipeline"
	"github.com/crossfoot/crossfoot/page"
)

// deferredLibraries names the shared libraries that deploy/link strikes from the
// program's list. It is empty in any other build.
var deferredLibraries string

// loadLibraries must come before any call into packages vision and ocr.
var loadLibraries = sync.OnceValue(func() error { return openLibraries(deferredLibraries) })

func openLibraries(names string) error {
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	for name := range strings.FieldsSeq(names) {
		text := C.CString(name)
		reason := C.open_library(text)
		C.free(unsafe.Pointer(text))
		if reason != nil {
			return fmt.Errorf("scans cannot be read: %s; install that library, or build crossfoot on this machine", C.GoString(reason))
		}
	}
	return nil
}

// nativeReader is the reader of a child process. Only reading needs the libraries.
type nativeReader struct{ pipeline.Reader }

func (r nativeReader) Read(ctx context.Context, file pipeline.File, number int, opts pipeline.ReadOptions) (page.Page, error) {
	if err := loadLibraries(); err != nil {
		return page.Page{}, err
	}
	return r.Reader.Read(ctx, file, number, opts)
}
