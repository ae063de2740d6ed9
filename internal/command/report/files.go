package report

import (
	"bytes"
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"sync"

	"github.com/jugbench/jugbench/plots"
)

// A Format is a kind of file for figures, named as its extension is.
type Format string

// The formats.
const (
	SVG Format = "svg"
	PNG Format = "png"
	PDF Format = "pdf"
)

// Formats lists the formats.
var Formats = []Format{SVG, PNG, PDF}

func (format Format) write(w io.Writer, f plots.Figure) error {
	switch format {
	case PNG:
		return f.WritePNG(w)
	case PDF:
		return f.WritePDF(w)
	}
	_, err := w.Write(f.SVG())
	return err
}

// SaveFigure writes one figure, whole or not at all.
func SaveFigure(path string, format Format, f plots.Figure) error {
	return save([]file{{path, func(w io.Writer) error { return format.write(w, f) }}})
}

// A file is a path, and how to make what goes there.
type file struct {
	path  string
	write func(io.Writer) error
}

// save writes each file under another name beside it, and moves them into place
// only when all are whole. A full disk therefore leaves the old ones as they were.
func save(files []file) error {
	contents, err := render(files)
	if err != nil {
		return err
	}
	drafts := make([]string, len(files))
	defer func() {
		for _, draft := range drafts {
			_ = os.Remove(draft) // One that was never made, or was moved into place, is not there.
		}
	}()
	for i, f := range files {
		drafts[i] = filepath.Join(filepath.Dir(f.target()), ".draft-"+rand.Text())
		if err := f.draft(drafts[i], contents[i].Bytes()); err != nil {
			return f.failure(err)
		}
	}
	for i, f := range files {
		if err := os.Rename(drafts[i], f.target()); err != nil {
			return f.failure(err)
		}
	}
	return nil
}

// target follows a symbolic link, so that the link stays one.
func (f file) target() string {
	if resolved, err := filepath.EvalSymlinks(f.path); err == nil {
		return resolved
	}
	return f.path
}

// render does the slow part in memory, where an interrupt leaves nothing behind.
func render(files []file) ([]bytes.Buffer, error) {
	contents, failures := make([]bytes.Buffer, len(files)), make([]error, len(files))
	var group sync.WaitGroup
	slots := make(chan struct{}, runtime.GOMAXPROCS(0))
	for i, f := range files {
		slots <- struct{}{}
		group.Go(func() {
			if err := f.write(&contents[i]); err != nil {
				failures[i] = f.failure(err)
			}
			<-slots
		})
	}
	group.Wait()
	return contents, cmp.Or(failures...)
}

// draft writes the file's next content to a path, with the permissions that it has now.
func (f file) draft(path string, content []byte) error {
	old, err := os.Stat(f.path)
	if err == nil && !old.Mode().IsRegular() {
		return errors.New("something other than a file has that name")
	}
	if err := os.WriteFile(path, content, 0o666); err != nil || old == nil {
		return err
	}
	return os.Chmod(path, old.Mode().Perm())
}

// failure names the file that the user knows, and not its draft.
func (f file) failure(err error) error {
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathError.Err
	} else if linkError, ok := errors.AsType[*os.LinkError](err); ok {
		err = linkError.Err
	}
	return fmt.Errorf("cannot write %s: %w", f.path, err)
}
