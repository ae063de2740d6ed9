// Package host describes the machine and the build that take a measurement.
package host

import (
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"runtime/debug"
	"strings"
)

const module = "github.com/jugbench/jugbench"

// These are lines of git status.
var (
	headLine    = regexp.MustCompile(`(?m)^# branch\.oid ([0-9a-f]{12})`)
	changedLine = regexp.MustCompile(`(?m)^[^#\n]`)
)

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
		// git describe --dirty would write the index, and leave its lock behind if it were killed.
		git := exec.Command("git", "--no-optional-locks", "--git-dir", gitDir, "status", "--porcelain=v2", "--branch", "--untracked-files=no")
		git.Dir = filepath.Dir(gitDir)
		out, _ := git.Output() // Without git, or outside a clone, nothing matches.
		if commit := headLine.FindSubmatch(out); commit != nil && changedLine.Match(out) {
			return string(commit[1]) + "-dirty"
		} else if commit != nil {
			return string(commit[1])
		}
	}
	return "unknown"
}
