package program

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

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
	if arg == "" || arg == c.InFile || arg == c.OutFile || !there(arg) || there(arg+classSuffix) {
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
