// Package host describes the machine and the build that take a measurement.
package host

import (
	"os/exec"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"strings"
)

const module = "github.com/jugbench/jugbench"

// Commit returns the version of this module. Builds by go run and go test are
// not stamped, so for those it asks git about the source.
func Commit() string {
	if info, ok := debug.ReadBuildInfo(); ok {
		for _, m := range append(info.Deps, &info.Main) {
			if m.Path == module && m.Replace == nil && strings.HasPrefix(m.Version, "v") {
				return m.Version
			}
		}
	}
	if _, file, _, ok := runtime.Caller(0); ok {
		gitDir := filepath.Join(filepath.Dir(file), "..", "..", "..", ".git")
		git := exec.Command("git", "--git-dir", gitDir, "describe", "--always", "--dirty", "--abbrev=12")
		git.Dir = filepath.Dir(gitDir)
		if out, err := git.Output(); err == nil {
			return strings.TrimSpace(string(out))
		}
	}
	return "unknown"
}
