package regress_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/jugbench/jugbench/internal/record"
	made "github.com/jugbench/jugbench/internal/record/recordtest"
	"github.com/jugbench/jugbench/internal/regress"
)

func TestCompare(t *testing.T) {
	bfs := func(change func(*record.Sample)) record.Cell { return made.Cell("bfs", 10, 100, 1000, change) }
	same, turn := bfs(func(*record.Sample) {}), 0
	otherAnswers := same
	same.Answers, otherAnswers.Answers = "a", "b"
	for name, c := range map[string]struct {
		after record.Cell
		want  string
	}{
		"same":             {same, ""},
		"faster":           {bfs(func(s *record.Sample) { s.Ns /= 2 }), ""},
		"within threshold": {bfs(func(s *record.Sample) { s.Ns, s.Bytes = s.Ns*1.09, 1090 }), ""},
		"busier machine":   {bfs(func(s *record.Sample) { s.Ns, s.Probe = s.Ns*1.5, s.Probe*1.7 }), ""},
		"not significant":  {bfs(func(s *record.Sample) { turn++; s.Ns *= []float64{0.7, 1.9}[turn%2] }), ""},
		"slower":           {bfs(func(s *record.Sample) { s.Ns *= 1.5 }), "slower: 1.50×"},
		"memory":           {bfs(func(s *record.Sample) { s.Bytes = 1200 }), "more memory"},
		"moves":            {bfs(func(s *record.Sample) { s.Moves += 0.001 }), "more moves"},
		"states":           {bfs(func(s *record.Sample) { s.States++ }), "more states"},
		"hidden moves":     {otherAnswers, "the mean does not show it"},
		"wrong":            {made.Failed("bfs", 10, record.Wrong), "is now wrong"},
		"timeout":          {made.Failed("bfs", 10, record.Timeout), "is now timeout"},
		"new and wrong":    {made.Failed("euclid", 10, record.Wrong), "it is new, and wrong"},
	} {
		v, err := regress.Compare(made.Run(same), made.Run(c.after), regress.Options{Threshold: 0.1})
		if err != nil || (len(v.Regressions) == 0) != (c.want == "") || !strings.Contains(fmt.Sprint(v.Regressions), c.want) {
			t.Errorf("%s: got %v, %v", name, v.Regressions, err)
		}
	}
}

func TestRunsThatCannotBeCompared(t *testing.T) {
	before, reseeded := made.Run(made.Cell("bfs", 10, 100, 0)), made.Run(made.Cell("bfs", 10, 100, 0))
	reseeded.Workloads[made.Task(10).Set] = record.Workload{Digest: "other"}
	for _, after := range []*record.Run{reseeded, made.Run(made.Cell("bfs", 100, 100, 0)), made.Run(made.Cell("euclid", 10, 100, 0))} {
		if v, err := regress.Compare(before, after, regress.Options{AllowMissing: true}); err == nil {
			t.Errorf("got %+v, want an error", v)
		}
	}
}
