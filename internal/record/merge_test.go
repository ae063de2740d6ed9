package record_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/jugbench/jugbench/internal/record"
	made "github.com/jugbench/jugbench/internal/record/recordtest"
)

func pool(runs ...*record.Run) *record.Run {
	all := record.NewRun(record.Header{}, record.Machine{})
	for _, run := range runs {
		all.Merge(run, "f")
	}
	return all
}

func TestPoolingNeverHidesAFault(t *testing.T) {
	differences := map[string]func(*record.Run){
		"nothing": func(*record.Run) {},
		"machine": func(r *record.Run) { r.Machine.CPU = "another" },
		"build":   func(r *record.Run) { r.Build.Race = true },
		"puzzles": func(r *record.Run) { r.Workloads[made.Task(10).Set] = record.Workload{Digest: "other"} },
		"rounds": func(r *record.Run) {
			r.Version, r.Settings = record.Version, record.Settings{Rounds: 6, SampleTime: 1, TimeLimit: 1, MemoryLimit: 1}
		},
	}
	for name, differ := range differences {
		for _, fault := range []record.Status{record.Wrong, record.Crashed, record.Cached} {
			for _, sound := range []record.CellResult{
				made.Cell("a", 10, 100, 0), made.Cell("a", 100, 100, 0), made.Cell("b", 10, 100, 0),
				made.Failed("a", 10, record.Timeout), made.Failed("a", 10, record.Unsupported),
			} {
				first, second := made.Run(sound), made.Run(made.Failed("a", 10, fault))
				differ(second)
				for i, all := range []*record.Run{pool(first, second), pool(second, first), pool(first, second, first), pool(pool(first, second))} {
					if c := all.First(record.Status.Bars); c == nil || c.Status != fault || c.Solver != "a" {
						t.Errorf("the runs differ in %s, order %d: beside the %s cell %v, the status %s is lost", name, i, sound.Status, sound.Cell, fault)
					}
				}
			}
		}
	}
}

func TestTheGravestFaultOfACellStaysInEitherOrder(t *testing.T) {
	faults := []record.Status{record.Cached, record.Crashed, record.Wrong}
	for i, lesser := range faults {
		for _, graver := range faults[i:] {
			a, b := made.Run(made.Failed("a", 10, lesser)), made.Run(made.Failed("a", 10, graver))
			for _, all := range []*record.Run{pool(a, b), pool(b, a)} {
				if got := all.First(record.Status.Bars).Status; got != graver {
					t.Errorf("%s and %s give %s", lesser, graver, got)
				}
			}
		}
	}
}

func TestTheFaultOfAProgramDoesNotBarASolverOfItsName(t *testing.T) {
	wrong := made.Failed("a", 10, record.Wrong)
	wrong.Process = true
	all := pool(made.Run(made.Cell("a", 10, 100, 0)), made.Run(wrong))
	if c := all.First(record.Status.Bars); c == nil || c.Solver != "a (program)" || all.IsProgram("a") || samples(all) != 6 {
		t.Errorf("got the fault %+v and %d samples", c, samples(all))
	}
}

func TestARunThatDiedIsNotForgottenWhenItIsLeftOut(t *testing.T) {
	dead := made.Run(made.Cell("a", 10, 100, 0))
	dead.Died, dead.Machine.CPU = true, "another"
	if !pool(made.Run(made.Cell("a", 10, 100, 0)), dead).Died {
		t.Error("the death is lost")
	}
}

func TestAGapIsPooledAsAWarningButIsNoDamage(t *testing.T) {
	gaps := []string{"no reference answer"}
	run := made.Run(made.Cell("a", 10, 100, 0))
	run.Gaps, run.Warnings = gaps, gaps
	if all := pool(made.Run(made.Cell("b", 10, 100, 0)), run); !slices.Equal(all.Gaps, gaps) || !slices.Equal(all.Warnings, gaps) || all.Damage() != nil {
		t.Errorf("got the gaps %q, the warnings %q and the damage %q", all.Gaps, all.Warnings, all.Damage())
	}
}

func TestRunsThatWereBuiltInDifferentWaysAreNotPooled(t *testing.T) {
	built := func(build string) *record.Run {
		return read(t, strings.Replace(version1(t), `"started":"20`, `"build":{`+build+`},"started":"21`, 1))
	}
	plain, race := read(t, version1(t)), built(`"race":true`)
	slow := race.Build.Warning()
	const fault = "f: the status wrong of bad still counts, since a fault is never left out"
	if !slices.Equal(race.Warnings, []string{slow}) || race.Damage() != nil {
		t.Errorf("got the warnings %q and the damage %q", race.Warnings, race.Damage())
	}
	for _, c := range []struct {
		all  *record.Run
		want []string
	}{
		{pool(plain, race), []string{"f: not merged: it was built in a different way (a build with -race, not a plain build)", fault}},
		{pool(race, plain), []string{slow, "f: not merged: it was built in a different way (a plain build, not a build with -race)", fault}},
	} {
		if samples(c.all) != samples(plain) || !slices.Equal(c.all.Warnings, c.want) {
			t.Errorf("got %d samples and %q, want %q", samples(c.all), c.all.Warnings, c.want)
		}
	}
	if all := pool(plain, built(`"digest":"01","level":"GOAMD64=v1"`)); samples(all) != 2*samples(plain) {
		t.Errorf("a record that does not say how it was built is plain, but got %q", all.Warnings)
	}
	if all := pool(built(`"digest":"01"`), built(`"digest":"02"`)); !strings.Contains(all.Warnings[0], "from another build (digest 02") {
		t.Errorf("two executables of one commit give %q", all.Warnings)
	}
}

func TestTheHeaderNamesAProcessorThatGoTestDoesNot(t *testing.T) {
	on := func(processor string) *record.Run {
		return read(t, record.Header{Version: 1, Processor: processor}.Lines()+cellName+" 5 7 ns/op\nPASS\n")
	}
	if a, b := on("ARM one"), on("ARM two"); a.Machine.CPU != "ARM one" || a.Machine.Like(b.Machine) {
		t.Errorf("got %v and %v", a.Machine, b.Machine)
	}
}
