package worker

import (
	"encoding/json"
	"runtime"
	"runtime/debug"
	"strings"
	"testing"
	"time"

	"github.com/jugbench/jugbench/algorithms/bfs"
	"github.com/jugbench/jugbench/internal/catalog"
	"github.com/jugbench/jugbench/internal/record"
	"github.com/jugbench/jugbench/internal/sys/clock"
	"github.com/jugbench/jugbench/internal/workload"
	"github.com/jugbench/jugbench/jug"
)

// releasedJob is a request as the release 673dd33 writes it. diff --live needs
// every later build to take it, and to answer in the same words.
const releasedJob = `{"step":"begin","job":{"solver":"bfs","puzzles":"{\"jugs\":[3,5],\"amount\":4}\n",` +
	`"answers":{"Fewest":[6],"Independent":true},"output":"plan","memory":1000000,"time_limit":60000000000}}`

func TestTheReleasesRequestsAreAnswered(t *testing.T) {
	s := &Session{Solvers: catalog.Solvers{bfs.Solver{}}, Clock: clock.Now}
	for _, step := range [][2]string{
		{`{"step":"check"}`, `"error":"the step \"check\" came before any job"`},
		{`{"step":"greet"}`, `"hello":{"protocol":1,"solvers":["bfs"]}`},
		{releasedJob, `"batch":1}`},
		{`{"step":"check","length":2000000}`, `"check":"replayed","promise":"shortest"`},
		{`{"step":"warm","length":300000}`, `"warmed":{"pass_ns":`},
		{`{"step":"touch","bytes":1000}`, `{}`},
		{`{"step":"time","slices":[{"from":0,"to":1,"repeats":2,"place":3}]}`, `"times":[`},
		{strings.Replace(releasedJob, "[6]", "[5]", 1), `"batch":1}`},
		{`{"step":"check","length":2000000}`, `"failure":{"status":"wrong","detail":"{\"jugs\":[3,5],\"amount\":4}: wrong answer: it gives 6 moves`},
	} {
		var r Request
		if err := json.Unmarshal([]byte(step[0]), &r); err != nil {
			t.Fatal(err)
		}
		if reply, err := json.Marshal(s.Ask(t.Context(), r)); err != nil || !strings.Contains(string(reply), step[1]) {
			t.Errorf("%s: got %s, %v", step[0], reply, err)
		}
	}
}

// A sample that allocates a third of what a collection waits for must meet one
// about a third of the time, or its garbage would be free.
func TestAShortSampleMeetsItsShareOfCollections(t *testing.T) {
	collections := func() uint32 {
		debug.SetGCPercent(debug.SetGCPercent(-1)) // waits for one that is under way
		var stats runtime.MemStats
		runtime.ReadMemStats(&stats)
		return stats.NumGC
	}
	const samples = 24
	var met uint32
	for i := range samples {
		new(calls).touch(SmallHeap, (float64(i)+0.5)/samples)
		before := collections()
		litter(untilCollection() / 3)
		met += collections() - before
	}
	if met < 2 || met > samples*2/3 {
		t.Errorf("%d of %d met one", met, samples)
	}
}

func TestTheGuardKnowsEachLimitOfTheJobInHand(t *testing.T) {
	puzzle := jug.Must(jug.Spec{Jugs: []int64{3, 5}, Goal: jug.Amount(4)})
	g := &guard{job: &Job{Puzzles: workload.List{puzzle}, Memory: 1 << 40, TimeLimit: time.Second}}
	if g.allow(time.Hour, 0); g.inspect() != nil {
		t.Errorf("within the limits, got %v", g.inspect())
	}
	if g.allow(-time.Hour, 0); g.inspect() == nil || g.inspect().Status != record.Timeout || g.inspect().Detail.Puzzle != puzzle.String() {
		t.Errorf("past the deadline, got %v", g.inspect())
	}
	if g.rest(); g.inspect() != nil {
		t.Errorf("between turns, got %v", g.inspect())
	}
	runtime.GC()
	g.job.Memory = 1
	if g.allow(time.Hour, -1); g.inspect() == nil || g.inspect().Status != record.Memory {
		t.Errorf("past the memory, got %v", g.inspect())
	}
}
