package scan

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"strings"
	"unicode"
	"unicode/utf8"
)

// largest is the limit on a number of a puzzle. It is jug.MaxCapacity, which
// cannot be named here because jug imports this package.
const largest = 1e18

// fewestJugs is jug.MinJugs. A list of no more numbers has no thousands
// separator, since it would then be too short.
const fewestJugs = 2

// Fields are a puzzle as JSON and flags give it. Nil means absent.
type Fields struct {
	Jugs, Start, State []int64
	Amount, In         *int64
	Tap                *bool
	Halves             bool
}

// Goal returns the goal that the fields name, or the zero G if they name none.
// The functions are those that make a jug.Goal, which cannot be named here.
func Goal[G any](f *Fields, amount func(int64) G, amountIn func(int64, int) G, exactly func(...int64) G, halves func() G) (goal G, err error) {
	named := make([]string, 0, 3)
	if f.Amount != nil {
		goal, named = amount(*f.Amount), append(named, "amount")
	}
	if f.State != nil {
		goal, named = exactly(f.State...), append(named, "state")
	}
	if f.Halves {
		goal, named = halves(), append(named, "halves")
	}
	switch {
	case len(named) > 1:
		err = fmt.Errorf("goal: a puzzle has one goal, and this has %s", strings.Join(named, " and "))
	case f.In != nil && f.Amount == nil:
		err = errors.New("in: it names the jug for an amount, and there is no amount")
	case f.In != nil:
		// A jug that would not fit an int stays out of every range.
		goal = amountIn(*f.Amount, int(min(max(*f.In, math.MinInt32), math.MaxInt32)))
	}
	return goal, err
}

// Supply returns the one that the fields name, or the zero S if they name none.
func Supply[S any](f *Fields, tap, closed S) (supply S) {
	switch {
	case f.Tap == nil:
		return supply
	case *f.Tap:
		return tap
	}
	return closed
}

// A Puzzle is one JSON object. It keeps its memory, so Fields are valid until
// the next Parse, which allocates only for an id or a new group.
type Puzzle struct {
	Fields
	// ID is JSON text, and Group printable text. Each is "" if it is absent.
	ID, Group string

	in                 Scanner
	jugs, start, state []int64
	amount, jug        int64
	tap                bool
	lastGroup          string
}

var puzzleFields = []string{"jugs", "start", "tap", "amount", "in", "state", "halves", "id", "group"}

// Parse reads a text that is one object. After an error only ID is of use.
func (p *Puzzle) Parse(text []byte) error {
	p.Fields, p.ID, p.Group = Fields{}, "", ""
	p.in.Padded = true
	p.in.Reset(text)
	if err := p.in.Object(puzzleFields, p.field); err != nil {
		if p.ID == "" {
			p.ID = p.findID(text)
		}
		return err
	}
	if rest := bytes.TrimSpace(p.in.Rest()); len(rest) > 0 {
		return fmt.Errorf("%.40q follows the object; write one puzzle on each line", rest)
	}
	return nil
}

func (p *Puzzle) field(name string) (err error) {
	switch name {
	case "jugs":
		p.Jugs, err = p.list(&p.jugs)
	case "start":
		p.Start, err = p.list(&p.start)
	case "state":
		p.State, err = p.list(&p.state)
	case "halves":
		p.Halves, err = p.in.Bool()
	case "tap":
		p.Tap = &p.tap
		p.tap, err = p.in.Bool()
	case "amount":
		p.Amount = &p.amount
		p.amount, err = p.in.Integer(largest)
	case "in":
		p.In = &p.jug
		p.jug, err = p.in.Integer(largest)
	case "id":
		p.ID, err = p.in.ID()
	case "group":
		p.Group, err = p.group()
	}
	return err
}

// list reads numbers into the memory of store. The list is never nil.
func (p *Puzzle) list(store *[]int64) ([]int64, error) {
	list := (*store)[:0]
	if list == nil {
		list = []int64{}
	}
	text := p.in.Rest()
	err := p.in.Array("a list of numbers", func() error {
		v, err := p.in.Integer(largest)
		list = append(list, v)
		return err
	})
	*store = list
	if err == nil && len(list) > fewestJugs {
		err = CheckThousands(text[:len(text)-len(p.in.Rest())])
	}
	return list, err
}

func (p *Puzzle) group() (string, error) {
	name, err := p.in.String("a string")
	switch {
	case err != nil:
		return "", err
	case len(bytes.TrimSpace(name)) == 0:
		return "", errors.New("the name is empty; leave the field out for a puzzle in no group")
	case string(name) == p.lastGroup:
		return p.lastGroup, nil
	case !utf8.Valid(name):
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

// findID returns the id of an object that has a fault before it, or "".
func (p *Puzzle) findID(text []byte) string {
	s := &p.in
	s.Reset(text)
	for more := s.take('{'); more; more = s.take(',') {
		name, err := s.Head("a field")
		if err != nil || !s.take(':') {
			break
		}
		if string(name) == "id" {
			id, _ := s.ID() // It is "" after an error.
			return id
		}
		n, _ := new(Extent).Find(s.Rest())
		s.at += n
	}
	return ""
}
