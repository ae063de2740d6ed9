package scan

import (
	"bytes"
	"encoding/json"
	"fmt"
	"strconv"
	"strings"
)

const (
	// longestNumber is the limit, in bytes, on the text of a number.
	longestNumber = 4096
	// safeDigits is how many digits always make a number below 10^18.
	safeDigits = 18
	// int64Digits is how many digits are too many for an int64.
	int64Digits = 20
)

// Integer takes a whole number whose size is at most limit, which is 10^18 or
// more. It may be in any notation, such as 4.0 or 1e18, or a string of digits.
func (s *Scanner) Integer(limit int64) (int64, error) {
	const what = "a number"
	next, _ := s.Peek() // An error comes again from number.
	if next == '"' {
		return s.quotedInteger(limit)
	}
	rest := s.buffer[s.at:]
	if v, n := plainInteger(rest); n > 0 && n < len(rest) && !isBare(rest[n]) {
		s.at += n
		return v, nil
	}
	number, err := s.number(what)
	if err != nil {
		return 0, err
	}
	return wholeNumber(string(number), limit)
}

// plainInteger reads up to safeDigits digits, and none after a leading zero.
func plainInteger(text []byte) (v int64, n int) {
	for n < len(text) && n < safeDigits && text[n]-'0' <= 9 {
		v = 10*v + int64(text[n]-'0')
		n++
		if v == 0 {
			break
		}
	}
	return v, n
}

func (s *Scanner) quotedInteger(limit int64) (int64, error) {
	text, err := s.String("a number")
	if err != nil {
		return 0, err
	}
	if v, n := plainInteger(text); n > 0 && n == len(text) {
		return v, nil
	}
	digits := text
	if s.Padded {
		digits = dropPadding(bytes.TrimSpace(narrow(text)))
	}
	if len(bytes.Trim(digits, "0123456789")) > 0 || !json.Valid(digits) {
		return 0, fmt.Errorf("want a number, not %.40q; as a string it must be plain digits", text)
	}
	return wholeNumber(string(digits), limit)
}

// number takes a number, and returns it as valid JSON.
func (s *Scanner) number(what string) ([]byte, error) {
	if next, err := s.Peek(); err != nil || next-'0' > 9 && next != '-' && next != '+' {
		return nil, s.unexpected(what)
	}
	number, err := s.span(longestNumber+1, isBare)
	if err != nil {
		return nil, err
	}
	if len(number) > longestNumber {
		return nil, fmt.Errorf("%.40s… is too long for a number", number)
	}
	if s.Padded {
		number = dropPadding(number)
	}
	switch {
	case json.Valid(number):
		return number, nil
	case !s.more():
		return nil, s.cutOff()
	}
	return nil, fmt.Errorf("this is not JSON: %.40s is not a number", number)
}

// dropPadding takes a plus sign and leading zeros off a number.
func dropPadding(number []byte) []byte {
	for len(number) > 1 && (number[0] == '+' || number[0] == '0') && number[1]-'0' <= 9 {
		number = number[1:]
	}
	return number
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

// A decimal is digits·10^power. The digits have no zero at either end, so
// equal numbers are equal decimals.
type decimal struct {
	negative bool
	digits   string
	power    int64
}

// parseDecimal reads a valid JSON number.
func parseDecimal(number string) decimal {
	unsigned, negative := strings.CutPrefix(number, "-")
	mantissa, exponent, _ := strings.Cut(strings.ToLower(unsigned), "e")
	whole, fraction, _ := strings.Cut(mantissa, ".")
	digits := strings.TrimRight(whole+fraction, "0")
	if digits == "" {
		return decimal{}
	}
	power, _ := strconv.ParseInt(exponent, 10, 32) // 0 if absent, and clamped if huge
	return decimal{negative, strings.TrimLeft(digits, "0"), power + int64(len(whole)-len(digits))}
}

func wholeNumber(number string, limit int64) (int64, error) {
	d := parseDecimal(number)
	if d.power < 0 {
		return 0, fmt.Errorf("%.40s is not a whole number", number)
	}
	zeros := strings.Repeat("0", int(min(d.power, int64Digits)))
	v, err := strconv.ParseInt("0"+d.digits+zeros, 10, 64)
	if err != nil || v > limit {
		return 0, fmt.Errorf("%.40s is too large: the most is 10^18", number)
	}
	if d.negative {
		return -v, nil
	}
	return v, nil
}
