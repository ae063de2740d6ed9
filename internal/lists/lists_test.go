package lists

import (
	"reflect"
	"strconv"
	"testing"
)

func TestOperations(t *testing.T) {
	items := []int{3, 8, 5, 8, 3}
	odd := func(n int) bool { return n%2 == 1 }
	never := func(int) bool { return false }
	for name, c := range map[string]struct{ got, want any }{
		"Where":         {Where(items, odd), []int{3, 5, 3}},
		"Where of none": {Where(items, never), []int(nil)},
		"Map":           {Map(items[:2], strconv.Itoa), []string{"3", "8"}},
		"Grouped":       {Grouped(items, odd), [][]int{{3, 5, 3}, {8, 8}}},
		"Distinct":      {Distinct(items), []int{3, 8, 5}},
		"the items":     {items, []int{3, 8, 5, 8, 3}},
	} {
		if !reflect.DeepEqual(c.got, c.want) {
			t.Errorf("%s: got %v, want %v", name, c.got, c.want)
		}
	}
}
