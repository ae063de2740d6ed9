// Package host describes the machine and the executable that take a measurement.
package host

import (
	"crypto/sha256"
	"fmt"
	"io"
	"os"
	"runtime/debug"
	"strings"
)

const module = "github.com/jugbench/jugbench"

// A Stamp is what the go command wrote into an executable.
type Stamp struct {
	// Version is that of this module, or "" if the source was not a published one.
	Version string
	// Commit is that of this module, with "-dirty" after it if files had changed.
	// It is "" under go run and go test, and outside a clone.
	Commit string
	// Settings has the flags and variables of the build, such as "-race" and "GOAMD64".
	Settings map[string]string
}

// ThisStamp returns the stamp of the running executable. The source that lies on
// disk is never consulted, since it may have changed after the build.
func ThisStamp() Stamp {
	info, ok := debug.ReadBuildInfo()
	if !ok {
		return Stamp{}
	}
	return stampOf(info)
}

func stampOf(info *debug.BuildInfo) Stamp {
	stamp := Stamp{Settings: map[string]string{}}
	for _, s := range info.Settings {
		stamp.Settings[s.Key] = s.Value
	}
	for _, m := range append(info.Deps, &info.Main) {
		if m.Path == module && m.Replace == nil && strings.HasPrefix(m.Version, "v") {
			stamp.Version = m.Version
		}
	}
	// In a user's module, the revision is that of the user's repository.
	if revision := stamp.Settings["vcs.revision"]; revision != "" && info.Main.Path == module {
		stamp.Commit = fmt.Sprintf("%.12s", revision)
		if stamp.Settings["vcs.modified"] == "true" {
			stamp.Commit += "-dirty"
		}
	}
	return stamp
}

// ExecutableDigest returns the first 16 hexadecimal digits of the SHA-256 of the
// running executable. The go command makes the same bytes from the same source and
// flags, so each go run of unchanged code has the same digest.
func ExecutableDigest() (string, error) {
	path, err := os.Executable()
	if err != nil {
		return "", err
	}
	return Digest(path)
}

// Digest is [ExecutableDigest] for any file.
func Digest(path string) (string, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer func() { _ = file.Close() }() // It was only read.
	hash := sha256.New()
	if _, err := io.Copy(hash, file); err != nil {
		return "", err
	}
	return fmt.Sprintf("%.8x", hash.Sum(nil)), nil
}
