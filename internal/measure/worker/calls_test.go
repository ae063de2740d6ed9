package worker

import (
	"bytes"
	"context"
	"encoding/json"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/jugbench/jugbench/algorithms"
	"github.com/jugbench/jugbench/algorithms/bfs"
	"github.com/jugbench/jugbench/algorithms/euclid"
	"github.com/jugbench/jugbench/internal/catalog"
	"github.com/jugbench/jugbench/internal/record"
	"github.com/jugbench/jugbench/internal/sys/clock"
	"github.com/jugbench/jugbench/internal/workload"
	"github.com/jugbench/jugbench/jug"
)

// job is a request as version 3 of the protocol writes it. diff --live needs every
// build of that version to take it, and to answer in the same words.
const job = `{"step":"begin","job":{"solver":"bfs","puzzles":"{\"jugs\":[3,5],\"amount\":4}\n",` +
	`"answers":{"Fewest":[6],"Independent":true},"output":"plan","memory":1000000,"time_limit":60000000000,"share":1000}}`

const check = `{"step":"screen","job":{"solver":"bfs","memory":1000000},` +
	`"check":{"kind":"answer","puzzles":"{\"jugs\":[3,5],\"amount\":4}\n","fewest":6,"limit":60000000000}}`

func TestTheProtocolKeepsItsWords(t *testing.T) {
	s := &Session{Solvers: catalog.Solvers{bfs.Solver{}}, Clock: clock.Now}
	for _, step := range [][2]string{
		{`{"step":"turn","puzzles":1}`, `"error":"the step \"turn\" is unknown, or out of order"`},
		{`{"step":"greet"}`, `"hello":{"protocol":3,"header":{"format":`},
		{`{"step":"greet"}`, `"solvers":["bfs"],"described":{"bfs":{`},
		{check, `"screened":{"status":"ok"}`},
		{strings.Replace(check, `"fewest":6`, `"fewest":5`, 1), `"screened":{"status":"wrong","detail":`},
		{job, `"promise":"shortest"`},
		{`{"step":"turn","puzzles":1}`, `"check":"replayed"}],"probe":`},
		{strings.Replace(job, "[6]", "[5]", 1), `"promise":"shortest"`},
		{`{"step":"turn","puzzles":1}`, `"failure":{"status":"wrong","detail":"{\"jugs\":[3,5],\"amount\":4}: wrong answer: it gives 6 moves`},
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

// A greedy solver is euclid, but allocates for the puzzles of one size.
type greedy struct{ euclid.Solver }

const greedySize, greedyBytes = 77, 1 << 20

func (g greedy) Count(ctx context.Context, p jug.Puzzle, l algorithms.Limits) (algorithms.Result, error) {
	if p.Size() == greedySize {
		runtime.KeepAlive(bytes.Repeat([]byte{1}, greedyBytes))
	}
	return g.Solver.Count(ctx, p, l)
}

func TestOneCallThatAllocatesIsFoundAmongManyThatDoNot(t *testing.T) {
	j := &Job{Solver: "euclid", Output: workload.Count, TimeLimit: time.Minute}
	for size := range int64(100) {
		j.Puzzles, j.Answers.Fewest = append(j.Puzzles, jug.Must(jug.Spec{Jugs: []int64{1, size + 1}, Goal: jug.Amount(1)})), append(j.Answers.Fewest, 1)
	}
	s := &Session{Solvers: catalog.Solvers{greedy{}}, Clock: clock.Now}
	s.Ask(t.Context(), Request{Step: Begin, Job: j})
	rows := append(s.Ask(t.Context(), Request{Step: Turn, Puzzles: 1}).Rows, s.Ask(t.Context(), Request{Step: Turn, Puzzles: 99}).Rows...)
	if len(rows) != 100 || rows[greedySize-1].Bytes < greedyBytes || rows[greedySize].Bytes >= greedyBytes {
		t.Errorf("got %+v", rows)
	}
}

func TestTheGuardAllocatesNothing(t *testing.T) {
	g := &guard{}
	g.watch(watched{memory: 1 << 40})
	if allocs := testing.AllocsPerRun(100, func() { g.allow(time.Hour, 0); _ = g.inspect() }); allocs != 0 {
		t.Errorf("got %v allocations", allocs)
	}
}

func TestTheGuardKnowsEachLimitOfTheJobInHand(t *testing.T) {
	puzzle := jug.Must(jug.Spec{Jugs: []int64{3, 5}, Goal: jug.Amount(4)})
	g := &guard{}
	ctx := g.watch(watched{[]jug.Puzzle{puzzle}, time.Second, 1 << 40})
	g.allow(time.Hour, 0)
	if f := g.inspect(); f != nil || ctx.Err() != nil {
		t.Errorf("within the limits, got %v and %v", f, ctx.Err())
	}
	g.allow(-time.Hour, 0)
	if f := g.inspect(); f == nil || f.Status != record.Timeout || f.Detail.Puzzle != puzzle.String() || ctx.Err() == nil {
		t.Errorf("past the deadline, got %v and %v", f, ctx.Err())
	}
	g.rest()
	if f := g.inspect(); f != nil {
		t.Errorf("between turns, got %v", f)
	}
	g.watched.memory = 1
	g.allow(time.Hour, 0)
	if f := g.inspect(); f == nil || f.Status != record.Memory {
		t.Errorf("past the memory, got %v", f)
	}
}
