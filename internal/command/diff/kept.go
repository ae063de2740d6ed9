package diff

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/jugbench/jugbench/internal/notation/text"
	"github.com/jugbench/jugbench/internal/record"
)

// A Measurement is what a live comparison measured, and under which options.
// Its verdicts come from the text of its records, so they are the same now and
// after it has been kept.
type Measurement struct {
	Options
	// TimeRanOut is set if it ended before all was settled.
	TimeRanOut bool            `json:"time_ran_out,omitempty"`
	records    [2]bytes.Buffer // the old build's and the new one's
}

// The files of a measurement that is kept.
var recordFiles = [2]string{filepath.Join("old", record.FileName), filepath.Join("new", record.FileName)}

const optionsFile = "options.json"

// Claim takes an empty folder, so that no other comparison can. It does that by making
// the folder of the first record. Unless something has been kept, release empties it again.
func Claim(dir string) (release func(), err error) {
	first := filepath.Join(dir, filepath.Dir(recordFiles[0]))
	if err = os.Mkdir(first, 0o777); errors.Is(err, fs.ErrExist) {
		err = fmt.Errorf("the folder %s is not empty: another comparison has taken it", dir)
	}
	return func() { _ = os.Remove(first) }, err // That fails once it has a record.
}

// Keep writes the measurement to a folder that has been claimed. The options come last,
// so a folder that has them is whole.
func (m *Measurement) Keep(dir string) error {
	for i, name := range recordFiles {
		path := filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
			return err
		}
		if err := os.WriteFile(path, m.records[i].Bytes(), 0o666); err != nil {
			return err
		}
	}
	options, _ := json.Marshal(m) // The threshold is finite.
	return os.WriteFile(filepath.Join(dir, optionsFile), append(options, '\n'), 0o666)
}

// Open reads a measurement that was kept.
func Open(dir string) (*Measurement, error) {
	m, path := &Measurement{}, filepath.Join(dir, optionsFile)
	options, err := os.ReadFile(path)
	if err != nil {
		return nil, fmt.Errorf("%s is no folder that diff --live --out wrote, so give two runs, OLD and NEW: %w", dir, err)
	}
	m.Threshold = -1 // It stays so if the file gives none.
	if err := json.NewDecoder(&text.Cleaner{Source: bytes.NewReader(options)}).Decode(m); err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	if m.Threshold < 0 {
		return nil, fmt.Errorf("%s: the threshold is missing, or below 0", path)
	}
	for i, name := range recordFiles {
		data, err := os.ReadFile(filepath.Join(dir, name))
		if err != nil {
			return nil, err
		}
		m.records[i].Write(data)
	}
	return m, nil
}

// Compare returns the measurement's verdicts.
func (m *Measurement) Compare() (*Diff, error) {
	d := &Diff{Options: m.Options, Live: true}
	var runs [2]*record.Run
	for i, name := range recordFiles {
		run, err := record.Read(bytes.NewReader(m.records[i].Bytes()), name)
		if err != nil && !errors.Is(err, record.ErrNoCells) {
			return nil, err
		}
		runs[i] = run
	}
	old, now := runs[0], runs[1]
	// A folder of version 1 shows that the time ran out only by two unfinished records.
	d.timeRanOut = m.TimeRanOut || old.Version == 1 && old.Unfinished && now.Unfinished
	for _, run := range runs {
		d.damaged = d.damaged || run.Damage() != nil || run.Version == 0 || run.Unfinished && !d.timeRanOut
	}
	return d, d.judge(old, now)
}
