package units

import (
	"math"
	"testing"
)

func TestWrite(t *testing.T) {
	for _, c := range [][2]string{
		{Bytes(0), "0 B"}, {Bytes(50000), "48.8 KiB"}, {Bytes(1000), "1000 B"}, {Bytes(1e40), "8.67e21 EiB"},
		{Time(999.7), "1 µs"}, {Time(1250), "1.25 µs"}, {Time(6e10), "60 s"}, {Number(99.97), "100"},
		{Size(1e6), "1000000"}, {Size(1e18), "10^18"}, {Size(2e9), "2000000000"}, {Count(1, "move"), "1 move"},
	} {
		if c[0] != c[1] {
			t.Errorf("got %q, want %q", c[0], c[1])
		}
	}
}

func TestParseBytes(t *testing.T) {
	for text, want := range map[string]int64{
		"64MiB": 64 << 20, "1.5 GB": 15e8, "2gib": 2 << 30, "7B": 7,
		"64": 0, "64M": 0, "MiB": 0, "-1MiB": 0, "0B": 0, "1e30B": 0, "": 0,
	} {
		if got, err := ParseBytes(text); got != want || (err == nil) != (want > 0) {
			t.Errorf("%q: got %d, %v; want %d", text, got, err, want)
		}
	}
}

func TestParseLength(t *testing.T) {
	for text, want := range map[string]float64{
		"25.4mm": 72, "2.54 cm": 72, "3in": 216, "240pt": 240,
		"85": 0, "mm": 0, "85px": 0, "85m": 0, "0mm": 0, "-1mm": 0, "NaNmm": 0, "1001mm": 0, "": 0,
	} {
		if got, err := ParseLength(text); math.Abs(got-want) > 1e-9 || (err == nil) != (want > 0) {
			t.Errorf("%q: got %v, %v; want %v", text, got, err, want)
		}
	}
}

func TestFactor(t *testing.T) {
	for v, want := range map[float64]string{0.051: "0.051×", 1: "1.00×", 49.62: "49.6×", 52: "52.0×", 999.7: "1,000×", 2949: "2,950×", 1_449_000: "1,450,000×", 3e9: "3,000,000,000×"} {
		if got := Factor(v); got != want {
			t.Errorf("%v: got %s, want %s", v, got, want)
		}
	}
}
