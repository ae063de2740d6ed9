// Package number reads whole numbers exactly, however JSON writes them. A
// float64 would round those above 2^53. It also reads the other values that a
// puzzle has: lists of numbers, true and false. [GCD] is here because the solvers
// and the workloads both need it.
package number

import (
	"bytes"
	"fmt"
	"strconv"
	"strings"
)

const (
	// SafeDigits is how many digits always make a number below 10^18.
	SafeDigits = 18
	// int64Digits is how many digits are too many for an int64.
	int64Digits = 20
)

// Whole returns the whole number that a valid JSON value stands for. It may be
// in any notation, such as 4, 4.0 or 1e18, or be a string of digits.
func Whole(value []byte) (int64, error) {
	var v int64
	for i, b := range value { // Nearly every number is a few plain digits.
		if b-'0' > 9 || i == SafeDigits {
			return inAnyNotation(string(value))
		}
		v = 10*v + int64(b-'0')
	}
	return v, nil
}

func inAnyNotation(text string) (int64, error) {
	switch first := text[0]; {
	case first == '"':
		digits, closed := strings.CutSuffix(text[1:], `"`)
		digits = strings.TrimPrefix(strings.TrimSpace(digits), "+")
		if !closed || digits == "" || strings.Trim(digits, "0123456789") != "" {
			return 0, fmt.Errorf("want a number, not %.40s; as a string it must be plain digits", text)
		}
		text = digits
	case first != '-' && (first < '0' || first > '9'):
		return 0, Unwanted("a number", []byte(text))
	}
	d := parseDecimal(text)
	if d.power < 0 {
		return 0, fmt.Errorf("%.40s is not a whole number", text)
	}
	zeros := strings.Repeat("0", int(min(d.power, int64Digits)))
	v, err := strconv.ParseInt(d.sign+"0"+d.digits+zeros, 10, 64)
	if err != nil {
		return 0, fmt.Errorf("%.40s is too large: the most is 10^18", text)
	}
	return v, nil
}

// AppendList appends the numbers of a valid JSON value. Being valid, it can be cut
// at its commas: any piece that is a part of a string, a list or an object is no number.
func AppendList(list []int64, value []byte) ([]int64, error) {
	if len(value) < len("[]") || value[0] != '[' {
		return nil, Unwanted("a list of numbers", value)
	}
	for rest := bytes.TrimSpace(value[1 : len(value)-1]); len(rest) > 0; {
		var item []byte
		item, rest, _ = bytes.Cut(rest, []byte(","))
		v, err := Whole(bytes.TrimSpace(item))
		if err != nil {
			return nil, err
		}
		list = append(list, v)
	}
	return list, nil
}

// Bool reads true or false.
func Bool(value []byte) (bool, error) {
	if string(value) != "true" && string(value) != "false" {
		return false, Unwanted("true or false", value)
	}
	return value[0] == 't', nil
}

// Unwanted returns the error for a value of the wrong type.
func Unwanted(want string, got []byte) error {
	return fmt.Errorf("want %s, not %.40s", want, bytes.Join(bytes.Fields(got), []byte(" ")))
}

// Equal reports whether two JSON numbers have the same value, as 10 and 1.0e1 do.
func Equal(a, b string) bool { return parseDecimal(a) == parseDecimal(b) }

// A decimal is digits·10^power. The digits have no zero at either end, so
// equal numbers are equal decimals.
type decimal struct {
	sign, digits string
	power        int64
}

// parseDecimal reads a valid JSON number.
func parseDecimal(number string) decimal {
	unsigned := strings.TrimPrefix(number, "-")
	sign := strings.TrimSuffix(number, unsigned)
	mantissa, exponent, _ := strings.Cut(strings.ToLower(unsigned), "e")
	whole, fraction, _ := strings.Cut(mantissa, ".")
	digits := strings.TrimRight(whole+fraction, "0")
	if digits == "" {
		return decimal{}
	}
	power, _ := strconv.ParseInt(exponent, 10, 32) // 0 if absent, and clamped if huge
	return decimal{sign, strings.TrimLeft(digits, "0"), power + int64(len(whole)-len(digits))}
}

// CheckThousands returns an error if a list of numbers has one such as 1,050,
// which would else be read as two. Only the zero gives it away: 1,500 passes.
func CheckThousands(list []byte) error {
	const digits, group = "0123456789", 3
	for {
		comma := bytes.Index(list, []byte(",0"))
		if comma < 0 {
			return nil
		}
		before, after := list[:comma], list[comma+1:]
		high := before[len(bytes.TrimRight(before, digits)):]
		low := after[:len(after)-len(bytes.TrimLeft(after, digits))]
		if len(low) == group && len(high) > 0 && len(high) <= group && high[0] != '0' {
			return fmt.Errorf("%s,%s seems to have a thousands separator; write each number in plain digits", high, low)
		}
		list = after
	}
}

// GCD returns the greatest common divisor of some numbers, or 0 if all are 0.
func GCD(numbers ...int64) (gcd int64) {
	for _, n := range numbers {
		for n != 0 && gcd != 1 {
			gcd, n = n, gcd%n
		}
	}
	return gcd
}
