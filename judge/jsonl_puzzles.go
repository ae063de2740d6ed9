package judge

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/jugbench/jugbench/internal/notation/number"
	"github.com/jugbench/jugbench/internal/notation/text"
	"github.com/jugbench/jugbench/jug"
)

var puzzleFields = []string{"jugs", "start", "tap", "amount", "in", "state", "halves", "total", "id", "group"}

// A puzzleParser reads the object of one puzzle into its Reader. It takes what
// [jug.Spec.UnmarshalJSON] does, several times as fast, and allocates only for
// an id or a new group.
type puzzleParser struct {
	source  bytes.Buffer
	decoder jsontext.Decoder
	// padded is the object as it was written, if its numbers had to be unpadded.
	padded []byte

	goal               string // the field that gave the goal, or ""
	in                 int64
	hasIn              bool
	jugs, start, state [jug.MaxJugs]int64 // memory for the lists
	lastGroup          string
}

// parse sets the Reader's spec, id and group. After an error only the id is of use.
func (p *puzzleParser) parse(r *Reader, object []byte) error {
	p.padded = nil
	err := p.decode(r, object)
	if err != nil && errors.Is(err, errSyntax) {
		p.padded, object = object, unpad(object)
		err = p.decode(r, object)
	}
	if err != nil && r.id == "" && !slices.Contains(r.Ignore, "id") {
		r.id = findID(unpad(object))
	}
	return err
}

// findID returns the id of an object that has a fault before it, or "".
func findID(object []byte) string {
	for rest := object; len(rest) > 0; {
		rest = rest[1:] // the opening brace, or a comma
		n, _ := new(extent).find(rest)
		name, value, _ := bytes.Cut(rest[:n], []byte(":"))
		if string(bytes.TrimSpace(name)) == `"id"` && jsontext.Value(value).IsValid() {
			id, _ := idOf(bytes.TrimSpace(value)) // It is "" after an error.
			return id
		}
		rest = rest[n:]
	}
	return ""
}

// stringOrNumber matches a string, or a number up to its first digit that counts.
var stringOrNumber = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`"(\\.|[^"\\])*"|[\[,:\s]\+?0*\d`)
})

// unpad turns the plus signs and leading zeros of numbers, which JSON forbids,
// into spaces: [+03,005] becomes [  3,  5].
func unpad(object []byte) []byte {
	return stringOrNumber().ReplaceAllFunc(object, func(match []byte) []byte {
		if match[0] == '"' {
			return match
		}
		return fmt.Appendf(nil, "%c%*c", match[0], len(match)-1, match[len(match)-1])
	})
}

func (p *puzzleParser) decode(r *Reader, object []byte) error {
	p.source = *bytes.NewBuffer(object)
	p.decoder.Reset(&p.source, decoding...)
	r.spec, p.goal, p.hasIn = jug.Spec{}, "", false
	fields := fieldNames{puzzleFields, r.Ignore, "; to pass over others, name them with --ignore-field"}
	if err := readObject(&p.decoder, &fields, func(field string) error { return p.field(r, field) }); err != nil {
		return err
	}
	switch rest := bytes.TrimSpace(p.decoder.UnreadBuffer()); {
	case len(rest) > 0:
		return fmt.Errorf("%.40q follows the object; write one puzzle on each line", rest)
	case p.hasIn && p.goal != "amount":
		return errors.New("in: it names the jug for an amount, and there is no amount")
	case p.hasIn:
		// A jug that would not fit an int stays out of every range.
		r.spec.Goal = jug.AmountIn(r.spec.Goal.Amount(), int(min(max(p.in, math.MinInt32), math.MaxInt32)))
	}
	return nil
}

func (p *puzzleParser) field(r *Reader, name string) error {
	value, err := readValue(&p.decoder)
	if err != nil || isNull(value) {
		return err
	}
	var set bool
	switch name {
	case "jugs":
		r.spec.Jugs, err = p.list(value, p.jugs[:0])
	case "start":
		r.spec.Start, err = p.list(value, p.start[:0])
	case "state":
		state, err := p.list(value, p.state[:0])
		return p.setGoal(r, name, jug.Exactly(state...), err)
	case "amount":
		amount, err := wholeOf(value)
		return p.setGoal(r, name, jug.Amount(amount), err)
	case "total":
		total, err := wholeOf(value)
		return p.setGoal(r, name, jug.Total(total), err)
	case "in":
		p.hasIn = true
		p.in, err = wholeOf(value)
	case "halves":
		if set, err = boolOf(value); set {
			return p.setGoal(r, name, jug.Halves(), nil)
		}
	case "tap":
		r.spec.Supply = jug.Closed
		if set, err = boolOf(value); set {
			r.spec.Supply = jug.Tap
		}
	case "id":
		r.id, err = idOf(value)
	case "group":
		r.group, err = p.group(value)
	}
	return err
}

// setGoal takes the goal that a field gives, unless reading it failed with err.
func (p *puzzleParser) setGoal(r *Reader, field string, goal jug.Goal, err error) error {
	if err == nil && p.goal != "" {
		return fmt.Errorf("a puzzle has one goal, and this has %s and %s", p.goal, field)
	}
	p.goal, r.spec.Goal = field, goal
	return err
}

// wholeOf also reads full-width digits in a string.
func wholeOf(value jsontext.Value) (int64, error) {
	if value[0] == '"' {
		value = bytes.Map(text.Narrow, value)
	}
	return number.Whole(value)
}

// list appends the numbers of the value that has just been read. The decoder has
// checked its syntax, so it can be cut at its commas: any piece that is a part
// of a string, a list or an object is no number.
func (p *puzzleParser) list(value jsontext.Value, list []int64) ([]int64, error) {
	if value[0] != '[' {
		return nil, unwanted("a list of numbers", value)
	}
	for rest := bytes.TrimSpace(value[1 : len(value)-1]); len(rest) > 0; {
		var item []byte
		item, rest, _ = bytes.Cut(rest, []byte(","))
		v, err := wholeOf(bytes.TrimSpace(item))
		if err != nil {
			return nil, err
		}
		list = append(list, v)
	}
	// A list of just two has no thousands separator, since it would then be too short.
	if p.padded == nil || len(list) <= jug.MinJugs {
		return list, nil
	}
	end := int(p.decoder.InputOffset())
	return list, number.CheckThousands(p.padded[end-len(value) : end])
}

func (p *puzzleParser) group(value jsontext.Value) (string, error) {
	name, err := stringOf(value)
	switch {
	case err != nil:
		return "", err
	case len(bytes.TrimSpace(name)) == 0:
		return "", errors.New("the name is empty; leave the field out for a puzzle in no group")
	case string(name) == p.lastGroup:
		return p.lastGroup, nil
	case !utf8.Valid(value):
		return "", errEncoding
	}
	for _, r := range string(name) {
		if !unicode.IsGraphic(r) || r == utf8.RuneError {
			return "", fmt.Errorf("the name %.40q has the unprintable character %U", name, r)
		}
	}
	p.lastGroup = string(name)
	return p.lastGroup, nil
}
