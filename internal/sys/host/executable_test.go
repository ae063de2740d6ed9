package host

import (
	"runtime/debug"
	"testing"
)

func TestAStampNamesOnlyThisModule(t *testing.T) {
	clone := func(modified string) []debug.BuildSetting {
		return []debug.BuildSetting{{Key: "vcs.revision", Value: "0123456789abcdef"}, {Key: "vcs.modified", Value: modified}}
	}
	ours, theirs := debug.Module{Path: module, Version: "v1.2.0"}, debug.Module{Path: "example.com/mine", Version: "v9.0.0"}
	replaced := ours
	replaced.Replace = &debug.Module{Path: "../jugbench"}
	for name, c := range map[string]struct {
		info            debug.BuildInfo
		version, commit string
	}{
		"go run":          {debug.BuildInfo{Main: debug.Module{Path: module, Version: "(devel)"}}, "", ""},
		"go install":      {debug.BuildInfo{Main: ours}, "v1.2.0", ""},
		"a clean clone":   {debug.BuildInfo{Main: ours, Settings: clone("false")}, "v1.2.0", "0123456789ab"},
		"a changed clone": {debug.BuildInfo{Main: ours, Settings: clone("true")}, "v1.2.0", "0123456789ab-dirty"},
		"a user's module": {debug.BuildInfo{Main: theirs, Deps: []*debug.Module{&ours}, Settings: clone("false")}, "v1.2.0", ""},
		"a replaced copy": {debug.BuildInfo{Main: theirs, Deps: []*debug.Module{&replaced}}, "", ""},
	} {
		if got := stampOf(&c.info); got.Version != c.version || got.Commit != c.commit {
			t.Errorf("%s: got %+v", name, got)
		}
	}
}
