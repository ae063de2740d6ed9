package record

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/jugbench/jugbench/internal/sys/host"
)

// A Build says which executable made a record, and how that was built. The zero
// value, which a record has if it does not say, counts as a plain build.
type Build struct {
	// Digest is "" if the executable is not known.
	Digest  string `json:"digest,omitempty"`
	Race    bool   `json:"race,omitempty"`
	Cover   bool   `json:"cover,omitempty"`
	ASan    bool   `json:"asan,omitempty"`
	MSan    bool   `json:"msan,omitempty"`
	GCFlags string `json:"gcflags,omitempty"`
	// Level says which instructions the compiler could use, as in "GOAMD64=v3".
	Level string `json:"level,omitempty"`
}

// plainLevels has the variable that sets the level of each kind of processor, with
// the value that a plain build has.
var plainLevels = []string{
	"GOAMD64=v1", "GOARM64=v8.0", "GO386=sse2", "GOARM=7",
	"GOPPC64=power8", "GORISCV64=rva20u64", "GOMIPS=hardfloat", "GOMIPS64=hardfloat",
}

// ThisBuild describes the running executable.
func ThisBuild() Build { return thisBuild() }

var thisBuild = sync.OnceValue(func() Build {
	b := buildOf(host.ThisStamp().Settings)
	b.Digest, _ = host.ExecutableDigest() // An executable that may not be read stays unknown.
	return b
})

func buildOf(settings map[string]string) Build {
	b := Build{
		Race:    settings["-race"] == "true",
		Cover:   settings["-cover"] == "true",
		ASan:    settings["-asan"] == "true",
		MSan:    settings["-msan"] == "true",
		GCFlags: settings["-gcflags"],
	}
	for _, plain := range plainLevels {
		variable, _, _ := strings.Cut(plain, "=")
		if value := settings[variable]; value != "" {
			b.Level = variable + "=" + value
		}
	}
	return b
}

// instruments returns the flags of the build that add work to the code.
func (b Build) instruments() (flags []string) {
	if b.Race {
		flags = append(flags, "-race")
	}
	if b.Cover {
		flags = append(flags, "-cover")
	}
	if b.ASan {
		flags = append(flags, "-asan")
	}
	if b.MSan {
		flags = append(flags, "-msan")
	}
	return flags
}

// String says how the executable was built: "a plain build", or for example
// "a build with -race GOAMD64=v3". Builds that were made alike have the same text.
func (b Build) String() string {
	flags := b.instruments()
	if b.GCFlags != "" {
		flags = append(flags, fmt.Sprintf("-gcflags=%q", b.GCFlags))
	}
	if b.Level != "" && !slices.Contains(plainLevels, b.Level) {
		flags = append(flags, b.Level)
	}
	if flags == nil {
		return "a plain build"
	}
	return "a build with " + strings.Join(flags, " ")
}

// Difference says how two builds were made differently, as in "a build with -race,
// and a plain build". It is "" if their times can be compared, whatever their digests are.
func (b Build) Difference(other Build) string {
	if b.String() == other.String() {
		return ""
	}
	return fmt.Sprintf("%v, and %v", b, other)
}

// unoptimised matches the compiler's flags that turn off optimisation or inlining.
// They may follow a pattern of packages, as in "all=-N -l".
var unoptimised = regexp.MustCompile(`(^|[\s=])-[Nl](=1|=true)?(\s|$)`)

// Warning says that the build is slower than a deployed one would be, or is "".
func (b Build) Warning() string {
	if b.instruments() == nil && !unoptimised.MatchString(b.GCFlags) {
		return ""
	}
	return fmt.Sprintf("the times are from %v, which slows some solvers more than others; use a plain build for times that hold when deployed", b)
}

// thisCommit names the source of the running executable, as far as the executable knows.
func thisCommit() string {
	stamp := host.ThisStamp()
	return cmp.Or(stamp.Commit, stamp.Version, "unknown")
}

// Executable names the executable that made a record, for a message.
func (h *Header) Executable() string {
	if h.Build.Digest == "" {
		return fmt.Sprintf("commit %s, %s", h.Commit, h.Go)
	}
	return fmt.Sprintf("digest %s, commit %s, %s", h.Build.Digest, h.Commit, h.Go)
}
