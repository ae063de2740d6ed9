package measure

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"os"
	"slices"

	"github.com/jugbench/jugbench/internal/catalog"
	"github.com/jugbench/jugbench/internal/lists"
	"github.com/jugbench/jugbench/internal/measure/worker"
	"github.com/jugbench/jugbench/internal/program"
	"github.com/jugbench/jugbench/internal/record"
	"github.com/jugbench/jugbench/internal/workload"
	"github.com/jugbench/jugbench/judge"
	"github.com/jugbench/jugbench/jug"
)

// Program returns the outside program with that name, or nil.
func (d *Driver) Program(name string) *program.Program {
	s := &d.Settings
	p := lists.Find(s.Programs, func(p record.Program) bool { return p.Name == name })
	switch p.Name {
	case "":
		return nil
	case catalog.OwnProgram:
		p.Command = ownCommand(s.Format)
	}
	return &program.Program{Command: p.Command, Format: s.Format, Dir: s.Dir, Batch: s.Batch, TimeLimit: s.TimeLimit, MemoryLimit: s.MemoryLimit}
}

// ownCommand is not recorded, since go run builds it in a new place each time.
func ownCommand(format judge.Format) []string {
	self, _ := os.Executable() // If this fails, so does the command.
	command := []string{self, "solve", "--format", string(format)}
	if workload.OutputOf(format) == workload.Count {
		command = append(command, "--count")
	}
	return command
}

// screen returns a program's failure on its problem's edge cases, or nil. Each
// program is tried once.
func (d *Driver) screen(ctx context.Context, name string) (*worker.Failure, error) {
	p := d.Program(name)
	if failure, tried := d.screened[name]; tried || p == nil || name == catalog.OwnProgram {
		return failure, nil
	}
	w, err := d.start(ctx, "")
	if err != nil {
		return nil, err
	}
	defer w.Close()
	reply := w.Ask(ctx, worker.Request{Step: worker.Screen, Job: &worker.Job{Program: p, Puzzles: d.firstPuzzles()}})
	if reply.Error != "" {
		return nil, cmp.Or(ctx.Err(), errors.New(reply.Error))
	}
	if reply.Note != "" && d.Note != nil {
		d.Note(name + ": " + reply.Note)
	}
	d.screened[name] = reply.Failure
	return reply.Failure, nil
}

// firstPuzzles returns those of the first round, from which a format that has no judge takes its edge cases.
func (d *Driver) firstPuzzles() (puzzles []jug.Puzzle) {
	for _, set := range slices.SortedFunc(maps.Keys(d.first), workload.CompareSets) {
		puzzles = append(puzzles, d.first[set]...)
	}
	return puzzles
}
