// Package fault names the ways an input can be bad. Such an error is final:
// trying again with the same file and options gives the same result.
package fault

import (
	"errors"
	"fmt"
)

// Kind is the class of a fault.
type Kind string

// The kinds of fault.
const (
	Missing     Kind = "missing"
	Empty       Kind = "empty"
	Damaged     Kind = "damaged"
	Locked      Kind = "locked"
	Unsupported Kind = "unsupported"
	OverLimit   Kind = "over_limit"
	BadOption   Kind = "bad_option"
)

// Error is a fault of the input. It crosses process boundaries as it is.
type Error struct {
	Kind Kind `json:"kind"`
	// Message is one line with the cause and what to do, without the file's name.
	Message string `json:"message"`
}

func (e *Error) Error() string { return e.Message }

// New makes a fault with a formatted message.
func New(kind Kind, format string, args ...any) error {
	return &Error{Kind: kind, Message: fmt.Sprintf(format, args...)}
}

// KindOf gives the kind of a fault, or "" for any other error.
func KindOf(err error) Kind {
	if fault, ok := errors.AsType[*Error](err); ok {
		return fault.Kind
	}
	return ""
}
