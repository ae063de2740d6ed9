// Package program runs other people's solutions as their judge would, and
// judges what they print.
package program

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"time"

	"github.com/jugbench/jugbench/internal/workload"
	"github.com/jugbench/jugbench/judge"
)

// A Program is a solution to the puzzles of one format.
type Program struct {
	Command []string
	Format  judge.Format
	// Dir is the user's folder, as an absolute path.
	Dir string
	// Batch sends many puzzles to one process.
	Batch bool
	// The limits are for one process.
	TimeLimit   time.Duration
	MemoryLimit int64
}

// problem returns how the program's judge runs it. A format with no judge has
// standard streams, and any number of puzzles.
func (p *Program) problem() *workload.Problem {
	if f := workload.Judged(p.Format); f != nil {
		return f.Problem
	}
	return &workload.Problem{Format: p.Format, MostPuzzles: workload.AnyNumber, PerTest: 1}
}

// PerProcess returns the most puzzles that one process gets.
func (p *Program) PerProcess() int {
	if c := p.problem(); p.Batch || c.PerTest > 1 {
		return c.MostPuzzles
	}
	return 1
}

// Batched reports whether one process gets many puzzles.
func (p *Program) Batched() bool { return p.PerProcess() > 1 }

// Split splits a command at spaces. Quotes group, and backslashes are literal.
func Split(command string) (words []string, err error) {
	var word []rune
	var quote rune
	for _, r := range command + " " {
		switch {
		case quote != 0 && r == quote:
			quote = 0
		case quote == 0 && (r == '"' || r == '\''):
			quote, word = r, append([]rune{}, word...)
		case quote != 0 || r != ' ' && r != '\t':
			word = append(word, r)
		case word != nil:
			words, word = append(words, string(word)), nil
		}
	}
	if quote != 0 {
		return nil, fmt.Errorf("the quote %c is not closed", quote)
	}
	return words, nil
}

// Validate returns an error if the program cannot be started. It gives the
// program no puzzle.
func (p *Program) Validate() error {
	if len(p.Command) == 0 {
		return errors.New("the command is missing")
	}
	if p.Batch && !p.Batched() {
		return fmt.Errorf("--batch: a %s solution takes one puzzle at a time", p.Format)
	}
	s, err := p.newScratch(nil)
	if err != nil {
		return err
	}
	defer s.remove()
	cmd := p.command(s)
	if err := start(cmd); err != nil {
		return fmt.Errorf("cannot run %q: %w", p.Command[0], p.explain(cmd, err))
	}
	kill(cmd.Process)
	_ = cmd.Wait() // It was killed.
	sweep(cmd.Process)

	// With "#!/usr/bin/env sh" and a CR, the start succeeds, and env then fails to find "sh\r".
	line := interpreterLine(cmd.Path)
	if words := strings.Fields(strings.TrimPrefix(line, "#!")); len(words) == 2 && filepath.Base(words[0]) == "env" && strings.HasSuffix(line, "\r") {
		return fmt.Errorf("cannot run %q: %w", p.Command[0], p.explain(cmd, nil))
	}
	return nil
}

// explain returns why a command did not start, where the system's error would mislead.
func (p *Program) explain(cmd *exec.Cmd, err error) error {
	name, line := p.Command[0], interpreterLine(cmd.Path)
	_, absent := os.Stat(p.absolute(name))
	switch {
	case absent == nil && cmd.Err != nil:
		return fmt.Errorf("%w; for the file in this folder, write ./%s", err, name)
	case strings.HasSuffix(line, "\r"):
		return fmt.Errorf("its first line, %q, ends in CR; save the script with LF line ends, not CRLF", line)
	case line != "" && errors.Is(err, fs.ErrNotExist):
		return fmt.Errorf("its first line, %q, names an interpreter that is not there", line)
	case errors.Is(err, syscall.ENOEXEC):
		return fmt.Errorf("%w; a script must start with a #! line, with no byte-order mark before it", err)
	case absent != nil && strings.ContainsAny(name, "~$=*|;<> "):
		return fmt.Errorf("%w; no shell is involved, so write the path in full, or give the command to sh -c", err)
	}
	return err
}

// interpreterLine returns the #! line of a script, or "".
func interpreterLine(path string) string {
	if !isRegular(path) {
		return ""
	}
	if line, _, _ := strings.Cut(head(path), "\n"); strings.HasPrefix(line, "#!") {
		return line
	}
	return ""
}
