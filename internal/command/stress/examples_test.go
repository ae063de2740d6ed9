package stress_test

import (
	"context"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"github.com/jugbench/jugbench/algorithms"
	"github.com/jugbench/jugbench/internal/command/stress"
	"github.com/jugbench/jugbench/internal/measure/worker"
	"github.com/jugbench/jugbench/internal/program"
	"github.com/jugbench/jugbench/internal/workload"
	"github.com/jugbench/jugbench/judge"
)

func TestTheExamplesPass(t *testing.T) {
	if _, err := exec.LookPath("g++"); err != nil {
		t.Skip("there is no g++")
	}
	for name, format := range map[string]judge.Format{"boj14867_search": judge.BOJ14867, "boj14867_cycle": judge.BOJ14867, "hdu1495_gcd": judge.HDU1495} {
		dir := t.TempDir()
		binary := filepath.Join(dir, name+".exe")
		if out, err := exec.Command("g++", "-std=c++17", "-O2", "-o", binary, "../../../examples/"+name+".cpp").CombinedOutput(); err != nil {
			t.Fatalf("%v\n%s", err, out)
		}
		r, err := stress.Search(context.Background(), &program.Program{
			Command: []string{binary}, Format: format, Dir: dir, Batch: true, TimeLimit: time.Minute, MemoryLimit: algorithms.DefaultMemory,
		}, stress.Options{Size: workload.Judged(format).UsualSize(), Duration: time.Second, Note: func(note string) { t.Error(note) }, Worker: new(worker.Session)})
		if err != nil || r.Failing != nil || r.Tried == 0 {
			t.Errorf("%s: got %+v, %v", name, r, err)
		}
	}
}
