package judge

import (
	"bytes"
	"errors"
	"fmt"
	"io"

	"github.com/jugbench/jugbench/internal/notation/scan"
	"github.com/jugbench/jugbench/internal/notation/text"
)

// opensArray takes the bracket, if the next line starts an array of puzzles. It
// does not read the line, which may be of any length. A line such as [3,5] is
// just a bad one.
func (r *Reader) opensArray() bool {
	bracket := 0 // the bytes up to and with it
	for n := 1; ; n++ {
		ahead, err := r.in.Peek(n)
		if err != nil {
			break
		}
		b := ahead[n-1]
		if b == '[' && bracket == 0 {
			bracket = n
		} else if b == '{' || b == ']' || b == '\n' {
			break
		} else if b != ' ' {
			return false
		}
	}
	_, _ = r.in.Discard(bracket) // These have been peeked at.
	return bracket > 0
}

// nextItem returns the text of the array's next item. After an error, the place
// in the array is lost.
func (r *Reader) nextItem() ([]byte, error) {
	next, err := r.peekInArray()
	switch {
	case err != nil:
		return nil, r.arrayFault(err, "after")
	case next == ']':
		return nil, r.closeArray()
	case r.objects.item > 0 && next != ',':
		return nil, &InputError{r.line, fmt.Errorf("a comma or ] must follow item %d of the array", r.objects.item)}
	case r.objects.item > 0:
		_, _ = r.in.Discard(1) // It has been peeked at.
		next, err = r.peekInArray()
	}
	if err != nil {
		return nil, r.arrayFault(err, "after")
	}
	if next == ']' {
		return nil, &InputError{r.line, errors.New("a comma follows the last item of the array, which JSON forbids")}
	}
	if next == ',' || next == '}' {
		return nil, &InputError{r.line, fmt.Errorf("item %d of the array is missing before %c", r.objects.item+1, next)}
	}
	r.first = r.line
	r.objects.item++
	return r.takeItem()
}

func (r *Reader) takeItem() ([]byte, error) {
	var extent scan.Extent
	r.long = r.long[:0]
	for len(r.long) <= longestLine {
		if _, err := r.in.Peek(1); err != nil {
			return nil, r.arrayFault(err, "within")
		}
		piece, _ := r.in.Peek(r.in.Buffered()) // It reads nothing.
		n, ended := extent.Find(piece)
		r.long = append(r.long, piece[:n]...)
		r.line += bytes.Count(piece[:n], []byte("\n"))
		_, _ = r.in.Discard(n) // These have been peeked at.
		if ended && len(r.long) <= longestLine {
			return r.long, nil
		}
	}
	return nil, r.Fault(errors.New("the item is longer than the limit of 1 MiB, or is not closed"))
}

// peekInArray skips white space, and returns the next byte without taking it.
func (r *Reader) peekInArray() (byte, error) {
	for {
		b, err := r.in.ReadByte()
		switch {
		case err != nil:
			return 0, err
		case b == '\n':
			r.line++
		case b != ' ':
			return b, r.in.UnreadByte()
		}
	}
}

// closeArray takes the closing bracket, and returns io.EOF if all is well.
func (r *Reader) closeArray() error {
	if r.objects.item == 0 {
		return &InputError{r.line, errEmpty}
	}
	_, _ = r.in.Discard(1) // It has been peeked at.
	next, err := r.peekInArray()
	switch {
	case errors.Is(err, io.EOF):
		return io.EOF
	case err != nil:
		return r.arrayFault(err, "after")
	}
	return &InputError{r.line, fmt.Errorf("more follows the array, from %q on; a file is one array, or one object on each line", []byte{next})}
}

// arrayFault returns the error for text that could not be read, within or after
// the last item.
func (r *Reader) arrayFault(err error, where string) error {
	switch {
	case errors.Is(err, text.ErrBinary):
		return &InputError{r.line, err}
	case !errors.Is(err, io.EOF):
		return err
	case r.objects.item == 0:
		return &InputError{r.first, errors.New("the array is cut off before its first item")}
	}
	return &InputError{r.first, fmt.Errorf("the array is cut off %s item %d: it has no closing ]", where, r.objects.item)}
}
