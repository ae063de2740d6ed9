package cli

import (
	"os/exec"
	"strings"
	"testing"
)

func listModules(t *testing.T, dir string, args ...string) string {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), "go", append([]string{"list", "-m"}, args...)...)
	cmd.Dir, cmd.Env = dir, append(cmd.Environ(), "GOWORK=off")
	out, err := cmd.Output()
	if err != nil {
		t.Fatal(err)
	}
	return strings.TrimSpace(string(out))
}

// A download of a module has none of the folders that belong to another.
func TestTheReferenceRunIsNoPartOfTheLibrary(t *testing.T) {
	if library := listModules(t, "."); listModules(t, "../results/reference") == library {
		t.Errorf("results/reference is in the module %s", library)
	}
}

// That library asks public modules not to depend on its untagged commits.
func TestTheJSONLibraryIsATaggedRelease(t *testing.T) {
	if version := listModules(t, ".", "-f", "{{.Version}}", "github.com/go-json-experiment/json"); strings.Contains(version, "-") {
		t.Errorf("got the version %s", version)
	}
}
