package number_test

import (
	"encoding/json"
	"iter"
	"math/big"
	"strings"
	"testing"

	"github.com/jugbench/jugbench/internal/notation/number"
)

// joins yields every text of n pieces.
func joins(n int, pieces ...string) iter.Seq[string] {
	return func(yield func(string) bool) {
		if n == 0 {
			yield("")
			return
		}
		for head := range joins(n-1, pieces...) {
			for _, piece := range pieces {
				if !yield(head + piece) {
					return
				}
			}
		}
	}
}

func TestWholeNumbersAreThoseOfExactArithmetic(t *testing.T) {
	for text := range joins(4, "", "0", "1", "18", "999999999", "-", ".", "e", "0e-", ".5") {
		if _, power, _ := strings.Cut(text, "e"); len(power) > 5 || !json.Valid([]byte(text)) {
			continue // A larger power is too much for big.Rat.
		}
		want, _ := new(big.Rat).SetString(text)
		valid := want.IsInt() && want.Num().IsInt64()
		if got, err := number.Whole([]byte(text)); (err == nil) != valid || valid && got != want.Num().Int64() {
			t.Fatalf("%s: got %d, %v, want %v", text, got, err, want)
		}
	}
}

func TestGCDIsTheGreatestThatDividesAll(t *testing.T) {
	const most = 13
	for i := range int64(most * most * most) {
		a, b, c := i%most, i/most%most, i/most/most
		want := max(a, b, c)
		for want > 0 && a%want+b%want+c%want > 0 {
			want--
		}
		if got := number.GCD(a, b, c); got != want {
			t.Errorf("GCD(%d, %d, %d) = %d, want %d", a, b, c, got, want)
		}
	}
}
