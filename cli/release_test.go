package cli

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/jugbench/jugbench/internal/record"
)

// summaryCells reads a summary.json, with each value as its JSON text.
func summaryCells(dir string) []map[string]json.RawMessage {
	var summary struct{ Cells []map[string]json.RawMessage }
	must(0, json.Unmarshal(must(os.ReadFile(filepath.Join(dir, "summary.json"))), &summary))
	return summary.Cells
}

// testdata/release is a run as the release 20d6b9d stored it. It must never be
// edited: every later release has to give the same figures under the same names.
func TestAStoredRunOfTheReleaseOpensWhole(t *testing.T) {
	stored, out := filepath.Join("testdata", "release"), t.TempDir()
	if text, err := exec.Command("compare", "report", stored, "--out", out).CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, text)
	}
	want, got := summaryCells(stored), summaryCells(out)
	if len(got) != len(want) {
		t.Fatalf("got %d cells, want %d", len(got), len(want))
	}
	for i, cell := range want {
		for name, value := range cell {
			if slices.Contains([]string{"ns_per_op", "ns_low", "ns_high", "warning"}, name) { // The changelog says what replaces these.
				continue
			}
			verdict := name == "fastest" // It follows from the method, and is no figure.
			if got[i][name] == nil || !verdict && string(got[i][name]) != string(value) {
				t.Errorf("cell %d: got %s for %s, want %s", i+1, got[i][name], name, value)
			}
		}
	}
}

func TestAStoredRunOfTheReleaseIsReadByEveryCommandButNotResumed(t *testing.T) {
	stored, dir := filepath.Join("testdata", "release"), t.TempDir()
	copied, fresh := filepath.Join(dir, "copied"), filepath.Join(dir, "fresh")
	must(0, os.CopyFS(copied, os.DirFS(stored)))
	for _, c := range []struct {
		args []string
		code int
		want string
	}{
		{[]string{"table", stored}, 0, "euclid"},
		{[]string{"plot", "moves-vs-runtime", stored, "--out", filepath.Join(dir, "plot.svg")}, 0, ""},
		{[]string{"recommend", "--from", stored}, 0, "euclid"},
		{[]string{"diff", "--exact", stored, copied}, 0, "Pass"},
		{[]string{"export", stored}, 2, "version 1"},
		{[]string{"run", "--resume", "--out", copied}, 2, "measure again"},
		{[]string{"run", "--puzzle", "boj14867", "--size", "10", "--solver", "euclid", "--rounds", "1", "--out", fresh}, 0, ""},
		{[]string{"diff", stored, fresh}, 2, "measure again"},
	} {
		cmd := exec.Command("compare", c.args...)
		if out, _ := cmd.CombinedOutput(); cmd.ProcessState.ExitCode() != c.code || !strings.Contains(string(out), c.want) {
			t.Errorf("%v: got %v and\n%s", c.args, cmd.ProcessState, out)
		}
	}
	if a, b := must(os.ReadFile(filepath.Join(stored, record.FileName))), must(os.ReadFile(filepath.Join(copied, record.FileName))); string(a) != string(b) {
		t.Error("the attempt to resume changed the record")
	}
}
