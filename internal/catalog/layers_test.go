package catalog_test

import (
	"os/exec"
	"slices"
	"strings"
	"testing"
)

// mayImport gives each folder under internal the others that it may import, besides lists.
// docs/design.md draws the same layers.
var mayImport = map[string][]string{
	"lists":    nil,
	"notation": nil,
	"sys":      nil,
	"tuning":   nil,
	"catalog":  nil,
	"workload": {"notation", "catalog"},
	"record":   {"notation", "sys", "workload"},
	"program":  {"notation", "sys", "workload", "record"},
	"analysis": {"notation", "catalog", "workload", "record"},
	"measure":  {"notation", "sys", "catalog", "workload", "record", "program"},
	"command":  {"notation", "sys", "catalog", "workload", "record", "program", "analysis", "measure"},
}

func TestImportsKeepToTheLayers(t *testing.T) {
	const internal = "github.com/jugbench/jugbench/internal/"
	out, err := exec.Command("go", "list", "-f", `{{.ImportPath}} {{join .Imports " "}}`, internal+"...").Output()
	if err != nil || len(out) == 0 {
		t.Fatalf("go list gave %q, %v", out, err)
	}
	for line := range strings.Lines(string(out)) {
		paths := strings.Fields(line)
		from := strings.TrimPrefix(paths[0], internal)
		layer, _, _ := strings.Cut(from, "/")
		allowed, known := mayImport[layer]
		if !known {
			t.Errorf("%s is in no layer", from)
		}
		for _, path := range paths[1:] {
			to, ours := strings.CutPrefix(path, internal)
			other, _, _ := strings.Cut(to, "/")
			within := other == layer && layer != "command" // No command imports another.
			if ours && other != "lists" && !within && !slices.Contains(allowed, other) {
				t.Errorf("%s imports %s", from, to)
			}
		}
	}
}
