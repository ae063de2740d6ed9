package diff

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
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
	records [2]bytes.Buffer // the old build's and the new one's
}

// The files of a measurement that is kept.
var recordFiles = [2]string{filepath.Join("old", record.FileName), filepath.Join("new", record.FileName)}

const optionsFile = "options.json"

// Keep writes the measurement to an empty folder, whole or not at all.
func (m *Measurement) Keep(dir string) (err error) {
	options, _ := json.Marshal(m.Options) // It holds nothing that JSON cannot.
	for i, name := range recordFiles {
		path := filepath.Join(dir, name)
		err = cmp.Or(err, os.Mkdir(filepath.Dir(path), 0o777), os.WriteFile(path, m.records[i].Bytes(), 0o666))
	}
	err = cmp.Or(err, os.WriteFile(filepath.Join(dir, optionsFile), append(options, '\n'), 0o666))
	if err != nil {
		for _, name := range []string{filepath.Dir(recordFiles[0]), filepath.Dir(recordFiles[1]), optionsFile} {
			_ = os.RemoveAll(filepath.Join(dir, name)) // The first error is the one to tell.
		}
	}
	return err
}

// Open reads a measurement that was kept.
func Open(dir string) (*Measurement, error) {
	m, path := &Measurement{}, filepath.Join(dir, optionsFile)
	options, err := os.ReadFile(path)
	if err != nil {
		return nil, fmt.Errorf("%s is no folder that diff --live --out wrote, so give two runs, OLD and NEW: %w", dir, err)
	}
	m.Threshold = -1 // It stays so if the file gives none.
	if err := json.NewDecoder(&text.Cleaner{Source: bytes.NewReader(options)}).Decode(&m.Options); err != nil {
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
		runs[i], d.Notes = run, append(d.Notes, run.Warnings...)
		d.cutShort = d.cutShort || run.Unfinished
	}
	return d, d.compare(runs[0], runs[1])
}
