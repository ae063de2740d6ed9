package judge

import (
	"bytes"
	"errors"
	"fmt"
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

var puzzleFields = append(jug.FieldNames(), "id", "group")

// A puzzleParser reads the object of one puzzle into its Reader. It takes what
// [jug.Spec.UnmarshalJSON] does, several times as fast, and allocates only for an
// id or a group.
type puzzleParser struct {
	source  bytes.Buffer
	decoder jsontext.Decoder
	// padded is the object as it was written, if its numbers had to be unpadded.
	padded []byte
	fields jug.Fields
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
	p.fields = jug.Fields{}
	fields := fieldNames{puzzleFields, r.Ignore, "; to pass over others, name them with --ignore-field"}
	if err := readObject(&p.decoder, &fields, func(field string) error { return p.field(r, field) }); err != nil {
		return err
	}
	if rest := bytes.TrimSpace(p.decoder.UnreadBuffer()); len(rest) > 0 {
		return fmt.Errorf("%.40q follows the object; write one puzzle on each line", rest)
	}
	return p.fields.Spec(&r.spec)
}

func (p *puzzleParser) field(r *Reader, name string) error {
	value, err := readValue(&p.decoder)
	switch {
	case err != nil || isNull(value):
	case name == "id":
		r.id, err = idOf(value)
	case name == "group":
		r.group, err = groupOf(value)
	default:
		err = p.set(name, value)
	}
	return err
}

// set takes a field of the puzzle itself, whose value has just been read.
func (p *puzzleParser) set(name string, value jsontext.Value) error {
	// A list of just two has no thousands separator, since it would then be too short.
	if p.padded != nil && bytes.Count(value, []byte(",")) >= jug.MinJugs {
		end := int(p.decoder.InputOffset())
		if err := number.CheckThousands(p.padded[end-len(value) : end]); err != nil {
			return err
		}
	}
	if p.fields.Set(name, value) == nil {
		return nil
	}
	return p.fields.Set(name, bytes.Map(text.Narrow, value)) // The digits in a string may be full-width.
}

func isVisible(r rune) bool { return !unicode.IsSpace(r) && !text.Joins(r) }

func groupOf(value jsontext.Value) (string, error) {
	name, err := stringOf(value)
	switch {
	case err != nil:
		return "", err
	case !bytes.ContainsFunc(name, isVisible):
		return "", errors.New("the name is empty; leave the field out for a puzzle in no group")
	case !utf8.Valid(value):
		return "", errEncoding
	}
	for _, r := range string(name) {
		if !text.Printable(r) || r == utf8.RuneError {
			return "", fmt.Errorf("the name %.40q has the unprintable character %U", name, r)
		}
	}
	return string(name), nil
}
