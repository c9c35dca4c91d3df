package fault

import (
	"fmt"
	"path"
	"runtime"
	"strings"
)

// Recover turns a panic into a fault in *err, so that a bug costs only the input that
// met it. It must be deferred itself, and on the goroutine that may panic.
func Recover(err *error) {
	if cause := recover(); cause != nil {
		*err = New(Unsupported, "it makes crossfoot fail (%v, at %s); please report this, with the file if you can", cause, origin())
	}
}

// origin is the first line below the panic that is not the runtime's own.
func origin() string {
	callers := make([]uintptr, 16)
	frames := runtime.CallersFrames(callers[:runtime.Callers(3, callers)])
	for {
		frame, more := frames.Next()
		if !more || !strings.HasPrefix(frame.Function, "runtime.") {
			return fmt.Sprintf("%s/%s:%d", path.Base(path.Dir(frame.File)), path.Base(frame.File), frame.Line)
		}
	}
}
