package workload

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/jugbench/jugbench/jug"
)

func sorted(t *testing.T, keep int, group string, sizes []int64) (samples []PuzzleSet, kept []int64) {
	t.Helper()
	s := NewSorter(keep, 1)
	for _, size := range sizes {
		if err := s.Add(new(jug.Must(jug.Spec{Jugs: []int64{1, size}, Goal: jug.Amount(1)})), group); err != nil {
			t.Fatal(err)
		}
	}
	for _, sample := range s.Sets() {
		kept = append(kept, sample.Size)
	}
	return s.Sets(), kept
}

func TestAGroupKeepsItsTrueSizes(t *testing.T) {
	fibonacci := []int64{8, 13}
	for len(fibonacci) < 20 {
		fibonacci = append(fibonacci, fibonacci[len(fibonacci)-1]+fibonacci[len(fibonacci)-2])
	}
	if _, got := sorted(t, 10, "fibonacci", fibonacci); !slices.Equal(got, fibonacci) || got[19] != 75_025 {
		t.Errorf("with a group: got the sizes %v", got)
	}
	if _, got := sorted(t, 10, "", fibonacci); !slices.Equal(got, []int64{10, 100, 1000, 1e4, 1e5}) {
		t.Errorf("with none: got the sizes %v", got)
	}
}

func TestManySizesAreBinnedAndSampledEvenly(t *testing.T) {
	var sizes []int64
	for size := range int64(100_000) {
		sizes = append(sizes, size+1)
	}
	samples, _ := sorted(t, 400, "all", sizes)
	if len(samples) > mostSizes || len(samples) < mostSizes/2 {
		t.Fatalf("got %d bins", len(samples))
	}
	var below int64
	for _, s := range samples {
		var sum float64
		for _, p := range s.Puzzles {
			sum += float64(p.Size()-below) / float64(s.Size-below)
		}
		mean := sum / float64(len(s.Puzzles))
		uneven := s.Total > 400 && (mean < 0.45 || mean > 0.55)
		if int64(s.Total) != s.Size-below || len(s.Puzzles) != min(400, s.Total) || uneven {
			t.Errorf("above %d up to %d: kept %d of %d, whose mean place is %.2f", below, s.Size, len(s.Puzzles), s.Total, mean)
		}
		below = s.Size
	}
}

func TestBadGroupsAreRefused(t *testing.T) {
	s, p := NewSorter(1, 1), new(jug.Must(jug.Spec{Jugs: []int64{3, 5}, Goal: jug.Amount(1)}))
	err := s.Add(p, "a\nb")
	if err == nil {
		t.Error("a group with a line break was taken")
	}
	if err := s.Add(p, strings.Repeat("é", longestName+1)); err == nil || !strings.Contains(err.Error(), "limit of 1000 characters") {
		t.Errorf("a long name: got %v", err)
	}
	if err := s.Add(p, ""); err != nil {
		t.Fatal(err)
	}
	for i := range mostGroups {
		if err := s.Add(p, fmt.Sprint(i)); err != nil {
			t.Fatalf("group %d: %v", i+1, err)
		}
	}
	err = s.Add(p, "one more")
	if err == nil || !strings.Contains(err.Error(), "more than 500 groups") {
		t.Errorf("got %v", err)
	}
}

func TestNoFamilyLacksAField(t *testing.T) {
	for _, f := range families {
		if f.Kind == "" || f.About == "" || f.Output == "" || f.Free == 0 || f.place == 0 || f.draw == nil ||
			len(f.sizes[Quick]) == 0 || len(f.sizes[Standard]) == 0 || len(f.sizes[Full]) == 0 {
			t.Errorf("a field is missing in %+v", *f)
		}
		if c := f.Problem; c != nil && (c.Format == "" || c.Size == 0 || c.MostPuzzles == 0 || c.PerTest == 0 || c.Most == nil || c.Numbers == nil || c.Edges == nil) {
			t.Errorf("a field is missing in the problem %+v", *c)
		}
	}
}
