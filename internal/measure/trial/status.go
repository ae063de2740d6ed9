package trial

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/jugbench/jugbench/algorithms"
	"github.com/jugbench/jugbench/internal/record"
)

var (
	// ErrWrong reports a wrong answer.
	ErrWrong = errors.New("wrong answer")
	// ErrCached reports a solver that cannot be timed by repeating a call.
	ErrCached = errors.New("it keeps its past answers")
)

// A TimeoutError is a time limit that one puzzle passed.
type TimeoutError time.Duration

func (e TimeoutError) Error() string { return fmt.Sprintf("no answer within %v", time.Duration(e)) }

// Unwrap returns [context.DeadlineExceeded].
func (TimeoutError) Unwrap() error { return context.DeadlineExceeded }

// Status returns the status of a cell that ended with an error.
func Status(err error) record.Status {
	switch {
	case errors.Is(err, ErrWrong):
		return record.Wrong
	case errors.Is(err, ErrCached):
		return record.Cached
	case errors.Is(err, context.DeadlineExceeded):
		return record.Timeout
	case errors.Is(err, algorithms.ErrMemory):
		return record.Memory
	case errors.Is(err, algorithms.ErrUnsupported):
		return record.Unsupported
	}
	return record.Crashed
}
