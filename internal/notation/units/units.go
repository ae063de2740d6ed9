// Package units reads and writes quantities for people, and sets them in prose.
package units

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/jugbench/jugbench/internal/lists"
)

var byteUnits = []string{"B", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB"}

// Number writes v to three significant figures, or whole if it has more.
func Number(v float64) string {
	switch a := math.Abs(v); {
	case a >= 1e7:
		return strings.Replace(strings.Replace(strconv.FormatFloat(v, 'g', 3, 64), "e+0", "e", 1), "e+", "e", 1)
	case a >= 99.95:
		return strconv.FormatFloat(v, 'f', 0, 64)
	}
	return strconv.FormatFloat(v, 'g', 3, 64)
}

// Rough writes v to one significant figure, or to two if the first is a 1.
func Rough(v float64) string {
	step := math.Pow(10, math.Floor(math.Log10(v/2)))
	return Number(step * math.Round(v/step))
}

// Factor writes a ratio, always in plain digits: "0.051×", "1.25×", "52.0×" or "8,510×".
func Factor(v float64) string {
	switch {
	case v < 9.995:
		return strconv.FormatFloat(v, 'f', max(2, 1-int(math.Floor(math.Log10(max(v, 1e-9))))), 64) + "×"
	case v < 99.95:
		return strconv.FormatFloat(v, 'f', 1, 64) + "×"
	case v >= 1e3 && !math.IsInf(v, 0): // Three digits tell the ends of an interval apart, and more would be noise.
		step := math.Pow(10, math.Floor(math.Log10(v))-2)
		v = step * math.Round(v/step)
	}
	digits := strconv.FormatFloat(v, 'f', 0, 64)
	for at := len(digits) - 3; at > 0 && !math.IsInf(v, 0); at -= 3 {
		digits = digits[:at] + "," + digits[at:]
	}
	return digits + "×"
}

// Bytes writes a size such as "48.8 KiB".
func Bytes(v float64) string { return scaled(v, 1024, byteUnits) }

// Time writes nanoseconds as a duration such as "1.25 µs".
func Time(ns float64) string { return scaled(ns, 1000, []string{"ns", "µs", "ms", "s"}) }

func scaled(v, step float64, names []string) string {
	for ; math.Round(v) >= step && len(names) > 1; names = names[1:] {
		v /= step
	}
	return Number(v) + " " + names[0]
}

// Size writes a puzzle size in digits, or as "10^12" if it is a large power
// of ten.
func Size(n int64) string {
	digits := strconv.FormatInt(n, 10)
	if len(digits) > 7 && strings.TrimRight(digits, "0") == "1" {
		return fmt.Sprintf("10^%d", len(digits)-1)
	}
	return digits
}

// Count writes a number with its noun: "1 move", "2 moves".
func Count[N int | int64](n N, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprintf("%d %s", n, noun)
}

// MostBytes is the largest size that can be read.
const MostBytes = 1 << 60

// ParseBytes reads a size such as "64MiB" or "1.5 GB". The unit is required.
func ParseBytes(text string) (int64, error) {
	number := strings.TrimRightFunc(text, func(r rune) bool { return r < '0' || r > '9' })
	unit := strings.TrimSpace(text[len(number):])
	v, err := strconv.ParseFloat(number, 64)
	if err != nil {
		return 0, fmt.Errorf("%q is not a size such as 64MiB", text)
	}
	const choices = "use B, KiB, MiB, GiB, TiB, kB, MB, GB or TB"
	same := func(name string) bool { return strings.EqualFold(name, unit) }
	if i := slices.IndexFunc(byteUnits, same); i >= 0 {
		v *= math.Pow(1024, float64(i))
	} else if i := slices.IndexFunc([]string{"B", "kB", "MB", "GB", "TB"}, same); i >= 0 {
		v *= math.Pow(1000, float64(i))
	} else if unit == "" {
		return 0, fmt.Errorf("the unit is missing: %s", choices)
	} else {
		return 0, fmt.Errorf("unknown unit %q: %s", unit, choices)
	}
	if v < 1 || v > MostBytes {
		return 0, fmt.Errorf("a size must be from 1 B to 1 EiB, not %s", text)
	}
	return int64(v), nil
}

// ParseLength reads a length on paper such as "85mm", and returns it in points,
// of which an inch has 72.
func ParseLength(text string) (float64, error) {
	const millimetre, longest = 72 / 25.4, 1000
	number := strings.TrimRight(text, " mcinpt")
	points := map[string]float64{"mm": millimetre, "cm": 10 * millimetre, "in": 72, "pt": 1}[strings.TrimSpace(text[len(number):])]
	v, err := strconv.ParseFloat(number, 64)
	switch {
	case err != nil || points == 0:
		return 0, fmt.Errorf("%q is not a length such as 85mm; the units are mm, cm, in and pt", text)
	case v > 0 && v*points <= longest*millimetre:
		return v * points, nil
	}
	return 0, fmt.Errorf("a length must be more than 0 and at most %dmm, not %s", longest, text)
}

// List joins items as prose does: "a", "a and b", "a, b and c".
func List[T ~string](items []T) string {
	words := lists.Map(items, func(item T) string { return string(item) })
	if last := len(words) - 1; last > 0 {
		return strings.Join(words[:last], ", ") + " and " + words[last]
	}
	return strings.Join(words, "")
}

// Wrap breaks a paragraph at spaces into lines of under 80 columns, and
// indents all but the first.
func Wrap(paragraph, indent string) string {
	var b strings.Builder
	width := 0
	for i, word := range strings.Split(paragraph, " ") {
		length := utf8.RuneCountInString(word)
		if i > 0 && width+1+length >= 80 {
			b.WriteString("\n" + indent)
			width = len(indent)
		} else if i > 0 {
			b.WriteByte(' ')
			width++
		}
		b.WriteString(word)
		width += length
	}
	return b.String() + "\n"
}
