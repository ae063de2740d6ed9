package algorithms_test

import (
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"testing"
)

// fusedInstruction matches a fused multiply-add in the assembly for arm64, and captures its
// place in the source.
var fusedInstruction = regexp.MustCompile(`\(([^()]+:\d+)\)\s+FN?M(?:ADD|SUB)[SD]\s`)

// fusedPlaces compiles for arm64, where Go fuses every form that it does with GOAMD64=v3, and
// more. It returns the lines that have a fused instruction.
func fusedPlaces(t *testing.T, packages ...string) (places []string) {
	t.Helper()
	build := exec.CommandContext(t.Context(), "go", append([]string{"build", "-gcflags=-S"}, packages...)...)
	build.Env = append(os.Environ(), "GOOS=linux", "GOARCH=arm64", "CGO_ENABLED=0")
	assembly, err := build.CombinedOutput()
	if err != nil {
		t.Fatalf("%v: %.2000s", err, assembly)
	}
	for _, match := range fusedInstruction.FindAllSubmatch(assembly, -1) {
		places = append(places, string(match[1]))
	}
	slices.Sort(places)
	return slices.Compact(places)
}

// A fused multiply-add rounds once where two instructions round twice. A solver that has one
// can give other moves and states on another processor, and a generator other puzzles.
func TestNoProductIsFusedWithASum(t *testing.T) {
	control := filepath.Join(t.TempDir(), "control.go")
	const source = "package control\n\nfunc F(a, b, c float64) float64 { return a*b + c }\n"
	if err := os.WriteFile(control, []byte(source), 0o600); err != nil {
		t.Fatal(err)
	}
	if len(fusedPlaces(t, control)) != 1 {
		t.Fatal("a plain a*b + c was not found, so this test would notice nothing")
	}
	var packages []string
	for _, dir := range []string{".", "../jug", "../internal/workload"} {
		packages = append(packages, dir+"/...")
		// go test keeps a result until a file changes that the test has looked at.
		err := filepath.WalkDir(dir, func(path string, _ fs.DirEntry, _ error) error {
			_, err := os.Stat(path)
			return err
		})
		if err != nil {
			t.Fatal(err)
		}
	}
	for _, place := range fusedPlaces(t, packages...) {
		t.Errorf("%s: wrap the product in float64(), so that every processor rounds it", place)
	}
}
