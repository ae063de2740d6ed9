package judge

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/jugbench/jugbench/internal/notation/number"
	"github.com/jugbench/jugbench/jug"
)

// plainNumbers appends the numbers of a line that has only spaces and numbers
// of up to number.SafeDigits. Any other line is left to parseNumbers.
//
// Within its caller the digits' loop would run out of registers.
//
//go:noinline
func plainNumbers(out []int64, line []byte) (_ []int64, ok bool) {
	for i := 0; i < len(line); i++ { // Each turn ends on a space.
		var v int64
		first := i
		for ; i < len(line) && line[i]-'0' <= 9; i++ {
			v = 10*v + int64(line[i]-'0')
		}
		if i-first > number.SafeDigits || i < len(line) && line[i] != ' ' {
			return out, false
		}
		if i > first {
			out = append(out, v)
		}
	}
	return out, true
}

func isSeparator(r rune) bool { return r == ' ' || r == ',' || r == ';' }

// parseNumbers appends the numbers of a line. Whole reports whether so many
// numbers make a line of the format, which settles what 200,100,100 means.
func parseNumbers(out []int64, line string, whole func(n int) bool) ([]int64, error) {
	line = strings.TrimRightFunc(line, isSeparator)
	if line == "" {
		return out, nil
	}
	groups := strings.FieldsFunc(line, func(r rune) bool { return r == ' ' || r == ';' || r == '"' })
	for _, group := range groups {
		group = strings.Trim(group, "+,")
		if hasThousands(group) && (len(groups) > 1 || !whole(strings.Count(group, ",")+1)) {
			return out, fmt.Errorf("%.40q seems to have a thousands separator; write each number in plain digits", group)
		}
	}
	for cell := range strings.SplitSeq(strings.ReplaceAll(line, ";", ","), ",") {
		if strings.TrimSpace(cell) == "" {
			return out, errors.New("a number is missing before a comma or semicolon")
		}
		for word := range strings.FieldsSeq(cell) {
			v, err := parseNumber(word)
			if err != nil {
				return out, err
			}
			out = append(out, v)
		}
	}
	return out, nil
}

func allDigits(s string) bool { return s != "" && strings.Trim(s, "0123456789") == "" }

func hasThousands(s string) bool {
	parts := strings.Split(s, ",")
	return len(parts) > 1 && allDigits(parts[0]) && len(parts[0]) <= 3 && parts[0][0] != '0' &&
		!slices.ContainsFunc(parts[1:], func(p string) bool { return len(p) != 3 || !allDigits(p) })
}

func parseNumber(word string) (int64, error) {
	if len(word) > 2 && word[0] == '"' && word[len(word)-1] == '"' {
		word = word[1 : len(word)-1]
	}
	digits := strings.TrimPrefix(word, "+")
	if v, err := strconv.ParseInt(digits, 10, 64); err == nil && allDigits(digits) && v <= jug.MaxCapacity {
		return v, nil
	}
	return 0, fmt.Errorf("%.40q %s", word, whyNoNumber(digits))
}

func whyNoNumber(word string) string {
	_, err := strconv.ParseFloat(word, 64)
	numeric := strings.Trim(word, "0123456789.-+eE") == "" && (err == nil || strings.Contains(word, "."))
	switch {
	case allDigits(word):
		return "is too large: the most is 10^18"
	case !utf8.ValidString(word):
		return "is not a number, and the file is in neither UTF-8 nor UTF-16"
	case !numeric:
		return "is not a number"
	case word[0] == '-':
		return "is negative"
	case strings.ContainsAny(word, "eE"):
		return "has an exponent; write each number in plain digits"
	}
	return "has a decimal point; write whole numbers, in plain digits"
}

// isTitle reports whether a line above the puzzles is a title or header, and
// not a puzzle with a fault in it.
func isTitle(line string, whole func(n int) bool) bool {
	rest := strings.TrimLeft(line, ` ,;"`)
	if rest != "" && strings.Contains("+-.", rest[:1]) {
		rest = rest[1:]
	}
	if rest == "" || allDigits(rest[:1]) {
		return false
	}
	if strings.HasPrefix(rest, "# ") {
		return true
	}
	// A puzzle whose first number is spoilt still ends in the others.
	words, last := strings.FieldsFunc(line, isSeparator), 0
	for last < len(words) && allDigits(strings.Trim(words[len(words)-1-last], `"`)) {
		last++
	}
	numbers := strings.FieldsFunc(line, func(r rune) bool { return !unicode.IsDigit(r) })
	return !whole(last) && !whole(last+1) && (!whole(len(numbers)) || strings.ContainsFunc(line, unicode.IsLetter))
}
