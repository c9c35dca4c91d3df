package extract

import (
	"errors"
	"fmt"

	"github.com/crossfoot/crossfoot/internal/fault"
)

// The errors that trying again will not mend, for errors.Is.
var (
	// ErrUnreadable is a file that is missing, empty, damaged or of another kind.
	ErrUnreadable = errors.New("unreadable file")
	// ErrLocked is a PDF that none of the passwords opens.
	ErrLocked = errors.New("locked file")
	// ErrOverLimit is a file past one of the [Limits].
	ErrOverLimit = errors.New("over a limit")
	// ErrOption is an option that cannot be used.
	ErrOption = errors.New("wrong option")
)

func classified(err error) error {
	class := ErrUnreadable
	switch fault.KindOf(err) {
	case "":
		return err
	case fault.Locked:
		class = ErrLocked
	case fault.OverLimit:
		class = ErrOverLimit
	case fault.BadOption:
		class = ErrOption
	}
	return fmt.Errorf("%w: %w", class, err)
}
