package cli

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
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
			verdict := name == "fastest" // It follows from the method, and is no figure.
			if got[i][name] == nil || !verdict && string(got[i][name]) != string(value) {
				t.Errorf("cell %d: got %s for %s, want %s", i+1, got[i][name], name, value)
			}
		}
	}
}

// The run is cut off, and made this machine's by its configuration lines alone.
func TestAStoredRunOfTheReleaseResumesAndDiffs(t *testing.T) {
	stored, dir := filepath.Join("testdata", "release"), t.TempDir()
	text := string(must(os.ReadFile(filepath.Join(stored, record.FileName))))
	text = text[:strings.Index(text, "goos:")] + record.ThisMachine().Lines() + text[strings.Index(text, "# workload"):len(text)*2/3]
	must(0, os.WriteFile(filepath.Join(dir, record.FileName), []byte(text), 0o600))
	for _, args := range [][]string{{"run", "--resume", "--out", dir}, {"diff", "--exact", stored, dir}} {
		cmd := exec.Command("compare", args...)
		cmd.Env = append(os.Environ(), "GOMAXPROCS=2")
		if out, err := cmd.CombinedOutput(); err != nil {
			t.Fatalf("%s: %v\n%s", args[0], err, out)
		}
	}
	for i, cell := range summaryCells(dir) {
		if string(cell["samples"]) != "6" || cell["ratio_high"] == nil {
			t.Errorf("cell %d: got %s", i+1, cell)
		}
	}
}
