package judge

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/jugbench/jugbench/jug"
)

// A decoder reads JSON strictly and as a stream: fields are known and not
// repeated, and numbers are exact.
type decoder struct{ *json.Decoder }

func newDecoder(r io.Reader) decoder {
	d := decoder{json.NewDecoder(r)}
	d.UseNumber()
	return d
}

// expect reads a token of type T, which an error calls what.
func expect[T json.Delim | json.Number | string | bool](d decoder, what string) (v T, err error) {
	token, err := d.Token()
	var syntax *json.SyntaxError
	switch {
	case errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF):
		return v, errors.New("the JSON is cut off; write each object whole, on one line")
	case errors.As(err, &syntax):
		return v, fmt.Errorf("this is not JSON: %w", err)
	case err != nil:
		return v, err
	}
	v, ok := token.(T)
	if !ok {
		text, _ := json.Marshal(token) // A token is always valid JSON.
		if delim, ok := token.(json.Delim); ok {
			text = []byte(delim.String())
		}
		return v, fmt.Errorf("want %s, not %.40s", what, text)
	}
	return v, nil
}

// each calls f for each member of an object or array.
func (d decoder) each(open json.Delim, what string, f func() error) error {
	got, err := expect[json.Delim](d, what)
	if err == nil && got != open {
		err = fmt.Errorf("want %s, not %v; JSON Lines has one object on each line", what, got)
	}
	for err == nil && d.More() {
		err = f()
	}
	if err == nil {
		_, err = expect[json.Delim](d, "the end of "+what)
	}
	return err
}

// object calls read to read the value of each field, and returns those seen.
func (d decoder) object(known []string, read func(field string) error) (seen []string, err error) {
	err = d.each('{', "an object", func() error {
		field, err := expect[string](d, "a field")
		switch {
		case err != nil:
			return err
		case !slices.Contains(known, field):
			return fmt.Errorf("unknown field %.40q: the fields are %s", field, strings.Join(known, ", "))
		case slices.Contains(seen, field):
			return fmt.Errorf("%s: the field is repeated", field)
		}
		seen = append(seen, field)
		if err := read(field); err != nil {
			return fmt.Errorf("%s: %w", field, err)
		}
		return nil
	})
	return seen, err
}

func (d decoder) boolean() (bool, error) { return expect[bool](d, "true or false") }

func (d decoder) integers() (list []int64, err error) {
	list = []int64{}
	err = d.each('[', "a list of numbers", func() error {
		v, err := d.integer(jug.MaxCapacity)
		list = append(list, v)
		return err
	})
	return list, err
}

// integer reads a whole number in any notation, such as 4.0 or 1e18, whose
// size is at most limit.
func (d decoder) integer(limit int64) (int64, error) {
	number, err := expect[json.Number](d, "a number")
	if err != nil {
		return 0, err
	}
	mantissa, exponent, _ := strings.Cut(strings.ToLower(number.String()), "e")
	whole, fraction, _ := strings.Cut(mantissa, ".")
	digits := strings.TrimRight(whole+fraction, "0")
	if strings.Trim(digits, "-0") == "" {
		return 0, nil
	}
	power, _ := strconv.ParseInt(exponent, 10, 32) // 0 if absent, and clamped if huge
	if power += int64(len(whole) - len(digits)); power < 0 {
		return 0, fmt.Errorf("%.40s is not a whole number", number)
	}
	v, err := strconv.ParseInt(digits+strings.Repeat("0", int(min(power, 20))), 10, 64)
	if err != nil || v > limit || v < -limit {
		return 0, fmt.Errorf("%.40s is too large: the most is 10^18", number)
	}
	return v, nil
}

// dropPadding takes plus signs and leading zeros, which JSON forbids, off the
// numbers of a line.
func dropPadding(line []byte) []byte {
	out, quoted, last := line[:0], false, byte(0)
	for i, b := range line {
		padding := (b == '+' || b == '0') && i+1 < len(line) && line[i+1]-'0' <= 9
		if padding && !quoted && (last == ':' || last == '[' || last == ',') {
			continue
		}
		if quoted = quoted != (b == '"' && last != '\\'); b != ' ' {
			last = b
		}
		out = append(out, b)
	}
	return out
}
