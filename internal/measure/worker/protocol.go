// Package worker is the process in which one solver, or one outside program, is
// checked and timed on a list of puzzles, a short turn at a time.
//
// The parent decides what is measured and when. The worker judges each answer, holds the
// solver to its limits, and decides how often a quick call is repeated.
//
// Parent and worker exchange one line of JSON for each step: a [Request] and its
// [Reply]. The two may be different builds, as under diff --live, so fields may
// be added, and any other change must raise [Protocol].
package worker

import (
	"errors"
	"time"

	"github.com/jugbench/jugbench/algorithms"
	"github.com/jugbench/jugbench/internal/measure/screen"
	"github.com/jugbench/jugbench/internal/measure/trial"
	"github.com/jugbench/jugbench/internal/program"
	"github.com/jugbench/jugbench/internal/record"
	"github.com/jugbench/jugbench/internal/workload"
	"github.com/jugbench/jugbench/internal/workload/oracle"
)

// Command is the argument with which the running program must call [Serve].
const Command = "take-turns"

// Protocol is the version of these types.
const Protocol = 3

// A Job is a solver or a program, and its puzzles.
type Job struct {
	Solver    string           `json:"solver,omitempty"`
	Program   *program.Program `json:"program,omitempty"`
	Puzzles   workload.List    `json:"puzzles"`
	Answers   oracle.Answers   `json:"answers"`
	Output    workload.Output  `json:"output"`
	Memory    int64            `json:"memory"`
	TimeLimit time.Duration    `json:"time_limit"`
	// SolverMemory, if set, is the limit that the solver is given in place of Memory.
	SolverMemory int64 `json:"solver_memory,omitempty"`
	// Share is about how long each puzzle is timed for. With 0, each gets only its
	// one checked call.
	Share time.Duration `json:"share,omitempty"`
	// Resident asks for the peak resident memory of the worker.
	Resident bool `json:"resident,omitempty"`
	// WarmUp has the puzzles that a new worker solves first, untimed. SetUpLimit is the time for each.
	WarmUp     workload.List `json:"warm_up,omitempty"`
	SetUpLimit time.Duration `json:"set_up_limit,omitempty"`
}

// A Step is what a request asks for.
type Step string

// The steps.
const (
	// Greet is answered with Hello, and needs no job.
	Greet Step = "greet"
	// Screen puts the Job's program through its edge cases, and is answered with Note. For
	// a solver it takes the one step that is in Check, and is answered with Screened.
	Screen Step = "screen"
	// Judge gives all of the Job's puzzles to one process of its program, and is
	// answered with Outcome. With no puzzles it asks only whether the program can
	// be started.
	Judge Step = "judge"
	// Begin gives the Job, and is answered with Promise. Nothing is timed yet, so
	// many workers can begin at once.
	Begin Step = "begin"
	// Turn checks and times the next Puzzles of the job, and is answered with their
	// Rows. After the last puzzle, another job may begin.
	Turn Step = "turn"
)

// A Request is one step.
type Request struct {
	Step    Step `json:"step"`
	Job     *Job `json:"job,omitempty"`
	Puzzles int  `json:"puzzles,omitempty"`
	// Core is the processor core for a solver's turn.
	Core  int          `json:"core,omitempty"`
	Check *screen.Step `json:"check,omitempty"`
}

// A Reply answers a request. A Failure ends the job, and the worker too unless the
// solver only does not handle the puzzles.
type Reply struct {
	Failure *Failure       `json:"failure,omitempty"`
	Hello   *Hello         `json:"hello,omitempty"`
	Promise record.Promise `json:"promise,omitempty"`
	Rows    []trial.Row    `json:"rows,omitempty"`
	// Varies is set if the solver's moves or states have differed from call to call.
	Varies bool `json:"varies,omitempty"`
	// Spent is set if the worker must be replaced. It then has no rows for the rest of its turn.
	Spent    bool           `json:"spent,omitempty"`
	Screened screen.Outcome `json:"screened,omitzero"`
	// Probe is the nanoseconds that a fixed loop took during the turn, or 0.
	Probe float64 `json:"probe,omitempty"`
	// Resident is the peak in bytes, and StartupNs a program's time for a trivial
	// input. They come with the last row, and are 0 if they are not known.
	Resident  float64 `json:"resident,omitempty"`
	StartupNs float64 `json:"startup_ns,omitempty"`
	// Note is a remark on a program's right answers.
	Note string `json:"note,omitempty"`
	// Outcome is how a program did. One that fails is no Failure of the worker.
	Outcome program.Outcome `json:"outcome,omitzero"`
	// Error is a failure of the suite's own, which says nothing of the solver.
	Error string `json:"error,omitempty"`
}

// A Failure is why a cell gets no time.
type Failure struct {
	Status record.Status `json:"status"`
	Detail record.Detail `json:"detail"`
	// GaveUp is set if the solver handles such puzzles, but could not prove its answer
	// to this one. The status is then Unsupported.
	GaveUp bool `json:"gave_up,omitempty"`
}

func (f *Failure) Error() string { return f.Detail.String() }

// AtLimit reports whether the solver left a puzzle open: it ran out of time or memory, or gave up.
func (f *Failure) AtLimit() bool { return f.Status.AtLimit() || f.GaveUp }

// failureOf returns a trial's error as the solver's failure.
func failureOf(err error) *Failure {
	return &Failure{Status: trial.Status(err), Detail: record.DetailOf(err), GaveUp: errors.Is(err, algorithms.ErrNoProof)}
}

// asFailure is [failureOf] for an error that may be nil.
func asFailure(err error) error {
	if err == nil {
		return nil
	}
	return failureOf(err)
}

// Hello says what a build is, and what it can do.
type Hello struct {
	Protocol int `json:"protocol"`
	// Header is the one that the build would give to a record of its own.
	Header    record.Header                     `json:"header"`
	Solvers   []string                          `json:"solvers"`
	Described map[string]algorithms.Description `json:"described"`
}
