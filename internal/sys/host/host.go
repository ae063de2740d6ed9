// Package host describes the machine and the build that take a measurement.
package host

import (
	"os/exec"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"strings"
	"time"

	"github.com/jugbench/jugbench/internal/record"
)

const module = "github.com/jugbench/jugbench"

// Machine describes this machine as go test does.
func Machine() record.Machine {
	return record.Machine{OS: runtime.GOOS, Arch: runtime.GOARCH, CPU: cpuName(), Procs: runtime.GOMAXPROCS(0)}
}

// Header returns the header of a run that starts now.
func Header(s record.Settings) record.Header {
	return record.Header{
		Version: record.Version, Started: time.Now().UTC().Truncate(time.Second),
		Go: runtime.Version(), Commit: commit(), Procs: runtime.GOMAXPROCS(0), Settings: s,
	}
}

// commit returns the version of this module. Builds by go run and go test are
// not stamped, so for those it asks git about the source.
func commit() string {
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
