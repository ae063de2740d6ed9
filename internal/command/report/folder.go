package report

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
)

// listFile has the name and the digest of each file that a report wrote. With the list,
// the next report tells those files from a user's own, and from ones that were edited.
const listFile = ".report-files.json"

// digest ignores carriage returns, which Git adds to text on Windows.
func digest(content []byte) string {
	return fmt.Sprintf("%x", sha256.Sum256(bytes.ReplaceAll(content, []byte("\r"), nil)))
}

// replaceReport saves files under their names in a folder, and removes those of the
// earlier report that are not among them. If that would change any other file, it
// changes nothing.
func replaceReport(dir string, named []file) error {
	earlier, err := earlierReport(dir)
	if err != nil {
		return err
	}
	var files []file
	list := map[string]string{}
	for _, f := range named {
		path := filepath.Join(dir, f.path)
		if !mayWrite(path, f, earlier) {
			return inTheWay(path)
		}
		files = append(files, file{path, f.content})
		list[f.path] = digest(f.content)
	}
	if err := os.MkdirAll(filepath.Join(dir, plotsFolder), 0o777); err != nil {
		return err
	}
	listed, _ := json.MarshalIndent(list, "", "\t") // A map of strings can always be written.
	if err := save(append(files, file{filepath.Join(dir, listFile), append(listed, '\n')})); err != nil {
		return err
	}
	for name, sum := range earlier {
		if path := filepath.Join(dir, name); list[name] == "" && filepath.IsLocal(name) && hasDigest(path, sum) {
			if err := os.Remove(path); err != nil {
				return err
			}
		}
	}
	return nil
}

// mayWrite reports whether nothing is lost by saving a report's file at a path. A file that
// is there must be as the earlier report listed it, or with no list have the same bytes.
func mayWrite(path string, f file, earlier map[string]string) bool {
	if _, err := os.Lstat(path); err != nil {
		return true
	}
	if earlier == nil {
		return bytes.Equal(contentOf(path), f.content)
	}
	return hasDigest(path, earlier[f.path])
}

func inTheWay(path string) error {
	return fmt.Errorf("%s is not a file that a report wrote, or it was changed since, as far as %s in the folder shows; "+
		"nothing was written, so move the file, or give report another folder with --out", path, listFile)
}

// contentOf returns nil for anything but a plain file that can be read.
func contentOf(path string) []byte {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return nil
	}
	content, _ := os.ReadFile(path) // A file that cannot be read is not known to be ours.
	return content
}

func hasDigest(path, sum string) bool { return digest(contentOf(path)) == sum }

// earlierReport returns the digests of the files that the report in a folder wrote.
// Without a list, no file is known to be a report's.
func earlierReport(dir string) (list map[string]string, err error) {
	path := filepath.Join(dir, listFile)
	if _, err := os.Lstat(path); err != nil {
		return nil, nil
	}
	if json.Unmarshal(contentOf(path), &list) != nil {
		return nil, inTheWay(path)
	}
	return list, nil
}
