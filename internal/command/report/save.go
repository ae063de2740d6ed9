package report

import (
	"bytes"
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"sync"
)

// A file is a path, and what goes there.
type file struct {
	path    string
	content []byte
}

// render makes the content of files in memory, in the order of their names. Rendering is
// the slow part, and an interrupt during it leaves nothing behind.
func render(writers map[string]func(io.Writer) error) ([]file, error) {
	files, failures := make([]file, len(writers)), make([]error, len(writers))
	var group sync.WaitGroup
	slots := make(chan struct{}, runtime.GOMAXPROCS(0))
	for i, name := range slices.Sorted(maps.Keys(writers)) {
		slots <- struct{}{}
		group.Go(func() {
			var content bytes.Buffer
			failures[i] = writers[name](&content)
			files[i] = file{name, content.Bytes()}
			<-slots
		})
	}
	group.Wait()
	return files, cmp.Or(failures...)
}

// save writes each file under another name beside it, and moves them into place
// only when all are whole. A full disk therefore leaves the old ones as they were.
func save(files []file) error {
	drafts := make([]string, len(files))
	defer func() {
		for _, draft := range drafts {
			_ = os.Remove(draft) // One that was never made, or was moved into place, is not there.
		}
	}()
	for i, f := range files {
		drafts[i] = filepath.Join(filepath.Dir(f.target()), ".draft-"+rand.Text())
		if err := f.draft(drafts[i]); err != nil {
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

// draft writes the file's next content to a path, with the permissions that it has now.
func (f file) draft(path string) error {
	old, err := os.Stat(f.path)
	if err == nil && !old.Mode().IsRegular() {
		return errors.New("something other than a file has that name")
	}
	if err := os.WriteFile(path, f.content, 0o666); err != nil || old == nil {
		return err
	}
	return os.Chmod(path, old.Mode().Perm())
}

// failure names the file that the user knows. The errors of package os name its draft, and wrap the cause.
func (f file) failure(err error) error {
	return fmt.Errorf("cannot write %s: %w", f.path, cmp.Or(errors.Unwrap(err), err))
}
