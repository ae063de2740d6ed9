package cli

import (
	"cmp"
	"runtime"

	"github.com/jugbench/jugbench/internal/sys/host"
)

// version returns the text of --version. A build from source that was never
// published has the version "(devel)", as in the output of go version -m.
func version(stamp host.Stamp) string {
	text := "jugbench " + cmp.Or(stamp.Version, "(devel)")
	if stamp.Commit != "" {
		text += ", commit " + stamp.Commit
	}
	return text + ", " + runtime.Version()
}
