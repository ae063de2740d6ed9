package cli

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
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
			if string(got[i][name]) != string(value) {
				t.Errorf("cell %d: got %s for %s, want %s", i+1, got[i][name], name, value)
			}
		}
	}
}
