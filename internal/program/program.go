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
	"slices"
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
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return "" // To open a named pipe would block.
	}
	if line, _, _ := strings.Cut(head(path), "\n"); strings.HasPrefix(line, "#!") {
		return line
	}
	return ""
}

// command returns the process for one input. A solution that uses files runs in
// the scratch folder, so what it names in the user's folder is made absolute.
func (p *Program) command(s *scratch) *exec.Cmd {
	args, dir := slices.Clone(p.Command), p.Dir
	if filepath.Base(args[0]) != args[0] {
		args[0] = p.absolute(args[0])
	}
	var env []string
	if p.problem().InFile != "" {
		for i := 1; i < len(args); i++ {
			if slices.Contains([]string{"-cp", "-classpath", "--class-path"}, args[i-1]) {
				args[i] = p.absoluteList(args[i])
			} else if flag, value, ok := strings.Cut(args[i], "="); ok && strings.HasPrefix(flag, "-") {
				args[i] = flag + "=" + p.absoluteIfThere(value)
			} else {
				args[i] = p.absoluteIfThere(args[i])
			}
		}
		dir, env = s.dir, []string{"CLASSPATH=" + p.absoluteList(os.Getenv("CLASSPATH"))}
	}
	cmd := exec.Command(args[0], args[1:]...)
	cmd.Dir, cmd.Stdin, cmd.Stdout, cmd.Stderr = dir, s.stdin, s.stdout, s.stderr
	cmd.Env = append(cmd.Environ(), env...)
	return cmd
}

func (p *Program) absolute(path string) string {
	if filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(p.Dir, path)
}

// absoluteIfThere makes an argument absolute if it names a file in the user's
// folder. It leaves alone the judge's own input and output files, and a name such
// as Main when Main.class is there, since Java then means the class.
func (p *Program) absoluteIfThere(arg string) string {
	there := func(name string) bool {
		_, err := os.Stat(p.absolute(name))
		return err == nil
	}
	c := p.problem()
	if arg == "" || arg == c.InFile || arg == c.OutFile || !there(arg) || there(arg+".class") {
		return arg
	}
	return p.absolute(arg)
}

// absoluteList treats an empty list as the user's folder, as Java does.
func (p *Program) absoluteList(list string) string {
	paths := strings.Split(list, string(os.PathListSeparator))
	for i := range paths {
		paths[i] = p.absolute(paths[i])
	}
	return strings.Join(paths, string(os.PathListSeparator))
}
