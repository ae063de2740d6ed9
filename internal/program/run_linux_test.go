package program

import (
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"golang.org/x/sys/unix"

	"github.com/jugbench/jugbench/internal/record"
	"github.com/jugbench/jugbench/internal/sys/pause"
	"github.com/jugbench/jugbench/judge"
	"github.com/jugbench/jugbench/jug"
)

// one is a puzzle whose answer is 1.
var one = []jug.Puzzle{jug.Must(jug.Spec{Jugs: []int64{1, 2}, Goal: jug.Exactly(1, 0)})}

func script(t *testing.T, text string) *Program {
	return &Program{
		Command: []string{"sh", "-c", text}, Format: judge.BOJ14867, Dir: t.TempDir(),
		TimeLimit: 20 * time.Second, MemoryLimit: 64 << 20,
	}
}

func want(t *testing.T, p *Program, status record.Status, detail string) Outcome {
	t.Helper()
	o, err := p.Run(t.Context(), one, []int64{1})
	if err != nil || o.Status != status || !strings.Contains(o.Detail, detail) {
		t.Errorf("%s: got %+v, %v; want %s and %q", p.Command[2], o, err, status, detail)
	}
	return o
}

// hold is a command that keeps so much memory until it is stopped.
func hold(size string) string { return "dd if=/dev/zero count=1 bs=" + size + " | sleep 60" }

func TestTheWholeTreeIsLimited(t *testing.T) {
	for _, text := range []string{
		hold("100M") + "; exit $?",
		hold("40M") + " & " + hold("40M"),
		"(setsid sh -c '" + hold("100M") + "' &); sleep 60",
	} {
		want(t, script(t, text), record.Memory, "memory limit of 64 MiB")
	}
	if left := children(); len(left) > 0 {
		t.Errorf("the processes %v are left", left)
	}
}

// The script never waits for its child. After a second of processor time the child floods
// the output, which ends the program however busy the machine is. The child reads its time from
// fields 14 and 15 of its stat file, in hundredths of a second. ulimit -t would not do, since the
// kernel only samples the time for that limit, and on a busy machine it can be a tenth too early.
func TestProcessorTimeIncludesWhatAScriptStarted(t *testing.T) {
	p := script(t, `(
		used=0
		while [ $used -lt 100 ]; do
			read -r stat < /proc/self/stat
			set -- $stat
			used=$((${14} + ${15}))
		done
		yes
	) & sleep 60`)
	p.TimeLimit = time.Minute
	s, err := p.newScratch(one)
	if err != nil {
		t.Fatal(err)
	}
	defer s.remove()
	if _, end, err := p.watch(t.Context(), s, 1); err != nil || end.processorTime < time.Second {
		t.Errorf("got %v of processor time, and %v", end.processorTime, err)
	}
}

func TestATimeoutSaysWhetherTheProgramWasComputing(t *testing.T) {
	for processor, want := range map[time.Duration]string{
		12 * time.Millisecond:  "; it had 12 ms of processor time in the 210 ms that passed, so it was waiting, or the machine was busy",
		200 * time.Millisecond: "; it had 200 ms of processor time in the 210 ms that passed",
	} {
		if got := timeSpent(processor, 210*time.Millisecond); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestPagesThatProcessesShareCountOnce(t *testing.T) {
	p := script(t, `big=$(head -c 20000000 /dev/zero | tr '\0' x); for i in 1 2 3 4 5 6 7 8 9; do (sleep 0.2; :) & done; wait; echo 1`)
	p.MemoryLimit = 128 << 20
	want(t, p, record.OK, "")
}

func TestASmallProgramBehindAScriptIsMeasured(t *testing.T) {
	const mib = 1 << 20
	got, err := script(t, "dd if=/dev/zero of=/dev/null count=1 bs=11M; exit $?").Resident(t.Context(), one)
	if err == nil && math.IsNaN(got) {
		t.Skip("tracing is not allowed here")
	}
	if err != nil || got < 11*mib || got > 20*mib {
		t.Errorf("got %.1f MiB, %v", got/mib, err)
	}
}

func TestMeasuringLeavesNothingBehind(t *testing.T) {
	for _, text := range []string{"setsid sleep 60 & sleep 60 &", "setsid sleep 60 & sleep 60"} {
		p := script(t, text)
		p.TimeLimit = 200 * time.Millisecond
		if _, err := p.Resident(t.Context(), one); err != nil || len(children()) > 0 {
			t.Errorf("%s: got %v, and the processes %v are left", text, err, children())
		}
	}
}

func TestRightAnswersWithABadExitAreCalledRight(t *testing.T) {
	want(t, script(t, "read p; echo 1; exit 1"), record.Crashed, "its answers were right, but it ended with exit status 1")
	want(t, script(t, "read p; echo 2; exit 1"), record.Crashed, "it crashed (exit status 1)")
}

func TestAnswersOnOneLineGetANote(t *testing.T) {
	for text, noted := range map[string]bool{"echo 1 1": true, "echo 1; echo 1": false} {
		o, err := script(t, text).Run(t.Context(), append(one, one...), []int64{1, 1})
		if err != nil || o.Status != record.OK || (o.Note != "") != noted {
			t.Errorf("%s: got %+v, %v", text, o, err)
		}
	}
}

func TestASuspendedRunIsTakenAgain(t *testing.T) {
	p := script(t, "[ -e stopped ] || { : > stopped; kill -STOP $PPID; sleep 1.2; kill -CONT $PPID; }; echo 1")
	p.TimeLimit = time.Second
	if o := want(t, p, record.OK, ""); o.Time > p.TimeLimit {
		t.Errorf("it took %v", o.Time)
	}
}

func TestRetakesAreBounded(t *testing.T) {
	p := script(t, "echo >> runs; kill -CONT $PPID; sleep 0.1; echo 1")
	want(t, p, record.OK, "")
	if runs, err := os.ReadFile(filepath.Join(p.Dir, "runs")); len(runs) != 1+pause.Retakes {
		t.Errorf("got %d runs, %v", len(runs), err)
	}
}

func TestScreeningNamesThePuzzle(t *testing.T) {
	// It has the formula for hdu1495, and does as it is told with 6 2 4.
	const solution = `while read s n m && [ $s != 0 ]; do
		[ "$s $n $m" != "6 2 4" ] || { FAULT; continue; }
		while [ $m != 0 ]; do r=$((n % m)); n=$m; m=$r; done
		if [ $((s / n % 2)) = 0 ]; then echo $((s / n - 1)); else echo NO; fi
	done`
	puzzle, _ := judge.HDU1495.Puzzle(6, 2, 4)
	for fault, status := range map[string]record.Status{"echo NO": record.OK, "echo 2": record.Wrong, "exit 9": record.Crashed} {
		p := script(t, strings.Replace(solution, "FAULT", fault, 1))
		p.Format = judge.HDU1495
		o, err := p.Screen(t.Context())
		if err != nil || o.Status != status || status != record.OK && o.Puzzle != puzzle.String() {
			t.Errorf("%s: got %+v, %v", fault, o, err)
		}
	}
}

func TestScreeningVariesTheUsersCases(t *testing.T) {
	p := script(t, `echo '{"solvable":true,"moves":1}'`)
	p.Format = judge.JSONL
	want(t, p, record.OK, "")
	if o, err := p.Screen(t.Context(), one...); err != nil || o.Status != record.Wrong {
		t.Errorf("got %+v, %v", o, err)
	}
}

func TestAProgramThatNeverReadsIsToldSo(t *testing.T) {
	var system unix.Statfs_t
	if unix.Statfs(os.TempDir(), &system) != nil || system.Flags&unix.ST_NOATIME != 0 {
		t.Skip("the file system keeps no access times")
	}
	want(t, script(t, "echo 2"), record.Wrong, "it never read its standard input")
}
