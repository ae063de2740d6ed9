package judge

// This file has what puzzles and answers in JSON share. The library checks the
// syntax. These functions check names and types, and word the errors for users.

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/jugbench/jugbench/internal/notation/number"
	"github.com/jugbench/jugbench/internal/notation/text"
)

// decoding leaves repeated names and bad UTF-8 to us, since neither matters in
// a field that is ignored.
var decoding = []jsontext.Options{jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true)}

var (
	errCutOff   = errors.New("the JSON is cut off")
	errSyntax   = errors.New("this is not JSON")
	errEncoding = errors.New("the text is in neither UTF-8 nor UTF-16")
)

// reword returns a decoder's error without its offset and the library's name.
func reword(err error) error {
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return errCutOff
	}
	if syntax, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
		return fmt.Errorf("%w: %w", errSyntax, syntax.Err)
	}
	return errors.Unwrap(err) // The error is the source's.
}

// readValue returns the text of the next value, which is valid until the next read.
func readValue(d *jsontext.Decoder) (jsontext.Value, error) {
	value, err := d.ReadValue()
	if err != nil {
		return nil, reword(err)
	}
	return value, nil
}

// readItems takes an array or an object, which an error calls what, and
// calls read for as long as it has more.
func readItems(d *jsontext.Decoder, open, end jsontext.Kind, what string, read func() error) error {
	token, err := d.ReadToken()
	switch {
	case err != nil:
		return reword(err)
	case token.Kind() != open:
		return fmt.Errorf("want %s, not %.40q", what, token.String())
	}
	for d.PeekKind() != end { // After an error the kind is 0, and read meets that error.
		if err := read(); err != nil {
			return err
		}
	}
	_, err = d.ReadToken()
	return err
}

// fieldNames are the fields that an object may have.
type fieldNames struct {
	known   []string // at most 64
	ignored []string
	// advice ends the error for any other field.
	advice string
}

// find returns the place of a name in known, or -1 if the field is ignored.
func (f *fieldNames) find(name []byte) (int, error) {
	is := func(field string) bool { return field == string(name) }
	if slices.ContainsFunc(f.ignored, is) {
		return -1, nil
	}
	if i := slices.IndexFunc(f.known, is); i >= 0 {
		return i, nil
	}
	if narrow := bytes.Map(text.Narrow, name); !bytes.Equal(narrow, name) {
		return f.find(narrow)
	}
	return 0, fmt.Errorf("unknown field %.40q: the fields are %s%s", name, strings.Join(f.known, ", "), f.advice)
}

// readObject calls read for the value of each known field of an object. A field
// must not be repeated.
func readObject(d *jsontext.Decoder, fields *fieldNames, read func(field string) error) error {
	var seen uint64
	return readItems(d, '{', '}', "an object", func() error {
		quoted, err := readValue(d)
		if err != nil {
			return err
		}
		i, err := fields.find(unquote(quoted))
		if err != nil {
			return err
		}
		if i < 0 {
			_, err = readValue(d)
			return err
		}
		if seen&(1<<i) != 0 {
			return fmt.Errorf("%s: the field is repeated", fields.known[i])
		}
		seen |= 1 << i
		if err := read(fields.known[i]); err != nil {
			return fmt.Errorf("%s: %w", fields.known[i], err)
		}
		return nil
	})
}

// isNull reports whether a field counts as absent.
func isNull(value jsontext.Value) bool { return value[0] == 'n' }

// unquote returns the text of a JSON string.
func unquote(quoted []byte) []byte {
	if bytes.IndexByte(quoted, '\\') < 0 {
		return quoted[1 : len(quoted)-1]
	}
	text, _ := jsontext.AppendUnquote(nil, quoted) // What is not UTF-8 becomes U+FFFD.
	return text
}

func stringOf(value jsontext.Value) ([]byte, error) {
	if value[0] != '"' {
		return nil, number.Unwanted("a string", value)
	}
	return unquote(value), nil
}

// idOf returns a string or a number as JSON text, just as it is written.
func idOf(value jsontext.Value) (string, error) {
	switch kind := value.Kind(); {
	case kind != '"' && kind != '0':
		return "", number.Unwanted("a string or a number", value)
	case !utf8.Valid(value):
		return "", errEncoding
	}
	return string(value), nil
}

// sameID reports whether two ids have the same value, however each is written.
func sameID(a, b string) bool {
	switch {
	case a == b || a == "" || b == "":
		return a == b
	case a[0] == '"' || b[0] == '"':
		return a[0] == b[0] && bytes.Equal(unquote([]byte(a)), unquote([]byte(b)))
	}
	return number.Equal(a, b)
}

// showID returns an id as a message gives it: short, and printable.
func showID(id string) string {
	if id[0] == '"' {
		return fmt.Sprintf("%.80q", unquote([]byte(id)))
	}
	return fmt.Sprintf("%.80s", id)
}
