// Package worker is the process in which one solver, or one outside program, is
// checked and timed on a set of puzzles. It does what it is asked, a short
// turn at a time, and decides nothing.
//
// Parent and worker exchange one JSON value for each step: a [Request] and its
// [Reply]. The two may be different builds, as under diff --live, so fields may
// be added, and any other change must raise [Protocol].
package worker

import (
	"time"

	"github.com/jugbench/jugbench/internal/measure/trial"
	"github.com/jugbench/jugbench/internal/program"
	"github.com/jugbench/jugbench/internal/record"
	"github.com/jugbench/jugbench/internal/workload"
	"github.com/jugbench/jugbench/internal/workload/oracle"
)

// Command is the argument with which the running program must call [Serve].
const Command = "take-turns"

// Protocol is the version of these types.
const Protocol = 1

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
	// Checked, if set, is what this build found in an earlier checked pass. Check
	// is then left out. Only a build whose Facts have Counts takes it.
	Checked *trial.Facts `json:"checked,omitempty"`
}

// A Step is what a request asks for. They come in this order.
type Step string

// The steps.
const (
	// Greet is answered with Hello, and needs no job.
	Greet Step = "greet"
	// Screen puts the Job's program through its edge cases, and is answered
	// with Note. No other step follows it.
	Screen Step = "screen"
	// Judge gives all of the Job's puzzles to one process of its program, and is
	// answered with Outcome. With no puzzles it asks only whether the program can
	// be started. It may come at any time, and again.
	Judge Step = "judge"
	// Begin gives the Job, and is answered with Ready.
	Begin Step = "begin"
	// Check solves and checks the next puzzles, for at least Length. It is
	// answered with Solved, and after the last puzzle with Facts too.
	Check Step = "check"
	// Warm warms the code for up to Length, and is answered with Warmed.
	Warm Step = "warm"
	// Touch warms as much of the heap as a sample will allocate, which is Bytes.
	// It is not timed, so many workers can do it at once. Skew, from 0 to 1, is how
	// far towards its next collection the heap is then left.
	Touch Step = "touch"
	// Time times each of Slices, and is answered with Times, Used and Probe.
	Time Step = "time"
	// End is answered with Resident and Suspended. Puzzle is the slowest.
	// Another job may follow, if it is Checked.
	End Step = "end"
)

// A Request is one step.
type Request struct {
	Step   Step          `json:"step"`
	Job    *Job          `json:"job,omitempty"`
	Length time.Duration `json:"length,omitempty"`
	Bytes  float64       `json:"bytes,omitempty"`
	Skew   float64       `json:"skew,omitempty"`
	Slices []Slice       `json:"slices,omitempty"`
	Puzzle int           `json:"puzzle,omitempty"`
}

// A Slice is the puzzles from From up to To, solved in order, Repeats times over.
type Slice struct {
	From    int `json:"from"`
	To      int `json:"to"`
	Repeats int `json:"repeats"`
	// Place picks one of the Places on the stack.
	Place int `json:"place,omitempty"`
}

// Places is how many positions on the stack a slice can have. A call copies its
// puzzle through the stack, and where that falls within a cache line changes a
// quick solver's time by a tenth or more. A new process would not move it.
const Places = 8

// Solves returns how many puzzles a slice solves.
func (s Slice) Solves() int { return (s.To - s.From) * s.Repeats }

// A Reply answers a request. After a Failure the worker takes no more.
type Reply struct {
	Failure *Failure       `json:"failure,omitempty"`
	Hello   *Hello         `json:"hello,omitempty"`
	Ready   *Ready         `json:"ready,omitempty"`
	Solved  []trial.Solved `json:"solved,omitempty"`
	Facts   *trial.Facts   `json:"facts,omitempty"`
	// Heavy is set if it holds so much memory that it should not wait for others.
	Heavy  bool       `json:"heavy,omitempty"`
	Warmed *Warmed    `json:"warmed,omitempty"`
	Times  []float64  `json:"times,omitempty"`
	Used   trial.Cost `json:"used,omitzero"`
	// Probe is the nanoseconds that a fixed loop took, or 0.
	Probe float64 `json:"probe,omitempty"`
	// Resident is the peak in bytes, or 0 if it is not known.
	Resident float64 `json:"resident,omitempty"`
	// Suspended is set if the worker was stopped for a while, which spoils its times.
	Suspended bool `json:"suspended,omitempty"`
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
}

func (f *Failure) Error() string { return f.Detail.String() }

// Hello says what a build can do.
type Hello struct {
	Protocol int      `json:"protocol"`
	Solvers  []string `json:"solvers"`
}

// Ready says how finely a job can be timed.
type Ready struct {
	Tick time.Duration `json:"tick"`
	// Batch is the number of puzzles that can only be timed together.
	Batch int `json:"batch"`
}

// SmallHeap is about what a small heap grows by between collections.
const SmallHeap = 3 << 20

// Warmed gives the pace of a warm pass.
type Warmed struct {
	PassNs float64 `json:"pass_ns"`
}
