package measure

import (
	"os"
	"slices"

	"github.com/jugbench/jugbench/internal/catalog"
	"github.com/jugbench/jugbench/internal/program"
	"github.com/jugbench/jugbench/internal/record"
	"github.com/jugbench/jugbench/internal/workload"
	"github.com/jugbench/jugbench/judge"
)

// Program returns the outside program with that name, or nil.
func (d *Driver) Program(name string) *program.Program {
	s := &d.Settings
	at := slices.IndexFunc(s.Programs, func(p record.Program) bool { return p.Name == name })
	if at < 0 {
		return nil
	}
	command := s.Programs[at].Command
	if name == catalog.OwnProgram {
		command = ownCommand(s.Format)
	}
	return &program.Program{Command: command, Format: s.Format, Dir: s.Dir, Batch: s.Batch, TimeLimit: s.TimeLimit, MemoryLimit: s.MemoryLimit}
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
