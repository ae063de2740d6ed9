package program

import (
	"os"
	"os/exec"
	"path/filepath"

	"github.com/jugbench/jugbench/internal/sys/host"
)

// Digests returns a digest of each file that a command names, by its name in the command. For
// "python3 sol.py" those are the interpreter and the script. The command is run in dir.
func Digests(command []string, dir string) map[string]string {
	p := Program{Dir: dir}
	paths := map[string]string{}
	for i, word := range command {
		if i == 0 && filepath.Base(word) == word {
			paths[word], _ = exec.LookPath(word) // Validate reports a command that is not there.
			continue
		}
		paths[word] = p.absolute(word)
		paths[word+classSuffix] = p.absolute(word + classSuffix)
	}
	digests := map[string]string{}
	for name, path := range paths {
		if !isRegular(path) {
			continue
		}
		if digest, err := host.Digest(path); err == nil { // A program can be run without the right to read it.
			digests[name] = digest
		}
	}
	return digests
}

// classSuffix ends the name of the file that Java means by a word such as Main.
const classSuffix = ".class"

// isRegular reports whether a path is that of a plain file. To open a named pipe would block.
func isRegular(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular()
}
