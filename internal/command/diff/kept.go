package diff

import (
	"bytes"
	"cmp"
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

// A Claim is an empty folder that no other comparison can take.
type Claim struct {
	dir     string
	options *os.File
}

// NewClaim takes an empty folder, by making the first of its files.
func NewClaim(dir string) (*Claim, error) {
	options, err := os.OpenFile(filepath.Join(dir, optionsFile), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if errors.Is(err, fs.ErrExist) {
		err = fmt.Errorf("the folder %s is not empty: another comparison has taken it", dir)
	}
	return &Claim{dir, options}, err
}

// GiveUp leaves the folder empty again.
func (c *Claim) GiveUp() error { return errors.Join(c.options.Close(), os.Remove(c.options.Name())) }

// Keep writes a measurement to the folder. The options come last, so a folder that
// has them is whole.
func (c *Claim) Keep(m *Measurement) (err error) {
	for i, name := range recordFiles {
		path := filepath.Join(c.dir, name)
		if err = os.Mkdir(filepath.Dir(path), 0o777); err == nil {
			err = os.WriteFile(path, m.records[i].Bytes(), 0o666)
		}
		if err != nil {
			return errors.Join(err, c.options.Close())
		}
	}
	return cmp.Or(json.NewEncoder(c.options).Encode(m), c.options.Close())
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
		d.damaged = d.damaged || run.Warnings != nil || run.Version == 0 || run.Unfinished && !d.timeRanOut
	}
	return d, d.judge(old, now)
}
