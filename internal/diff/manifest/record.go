package manifest

import (
	"bytes"
	"crypto/sha256"
	"crypto/sha512"
	"encoding/base64"
	"encoding/csv"
	"errors"
	"hash"
	"io"
	"path"
	"strconv"
	"strings"

	"deltadoc/internal/model"
	"deltadoc/internal/parallel"
)

// Mismatch is one way in which a wheel disagrees with its RECORD.
type Mismatch struct {
	Path string
	// Line is set when Path is the RECORD itself.
	Line    int
	Problem string
	// Inherited says that the old release had the same fault.
	Inherited bool
}

// row is one line of a RECORD.
type row struct {
	path, hash, size string
	line             int
}

type record struct {
	rows  []row
	index map[string]int
	// broken is the first line that is no row, or 0.
	broken int
}

// Record returns the RECORD of a wheel, or nil if a release has none at its root, or several.
func Record(release *model.Release) *model.File {
	var found *model.File
	for _, file := range release.Files {
		if strings.HasSuffix(file.Path, ".dist-info/RECORD") && strings.Count(file.Path, "/") == 1 {
			if found != nil {
				return nil
			}
			found = file
		}
	}
	return found
}

// CheckRecord compares the new release with its RECORD, by the rules at
// https://packaging.python.org/en/latest/specifications/binary-distribution-format/.
// It hashes only the files that differ from the old release or whose rows do.
func CheckRecord(old, new *model.Release, files []model.FileChange) ([]Mismatch, error) {
	file := Record(new)
	if file == nil || len(files) == 0 {
		return nil, nil
	}
	before, err := readRecord(Record(old))
	if err != nil {
		return nil, err
	}
	after, err := readRecord(file)
	if err != nil {
		return nil, err
	}
	if after.broken > 0 {
		return []Mismatch{{Path: file.Path, Line: after.broken, Problem: "is not a list of paths, hashes and sizes", Inherited: before.broken > 0}}, nil
	}
	changed := make(map[string]bool, len(files))
	for i := range files {
		changed[files[i].Path] = true
	}
	found := make([]Mismatch, len(after.rows))
	err = parallel.For(len(after.rows), func(i int) (err error) {
		r := after.rows[i]
		known := before.has(r)
		switch listed := new.File(r.path); {
		case listed == nil && !strings.HasSuffix(r.path, "/"):
			found[i] = Mismatch{file.Path, r.line, "lists " + r.path + ", which is not in the archive", known && old.File(r.path) == nil}
		case listed != nil && listed != file && (!known || changed[r.path]):
			found[i] = Mismatch{Path: r.path, Inherited: known && r.hash == ""}
			found[i].Problem, err = r.check(listed)
		}
		return err
	})
	var mismatches []Mismatch
	for _, m := range found {
		if m.Problem != "" {
			mismatches = append(mismatches, m)
		}
	}
	return append(mismatches, unlisted(old, new, file, before, after)...), err
}

func unlisted(old, new *model.Release, recordFile *model.File, before, after record) []Mismatch {
	var mismatches []Mismatch
	for _, file := range new.Files {
		if _, ok := after.index[file.Path]; ok || strings.HasPrefix(file.Path, recordFile.Path) && isRecordOrSignature(file.Path) {
			continue
		}
		_, wasListed := before.index[file.Path]
		inherited := before.index != nil && !wasListed && old.File(file.Path) != nil
		mismatches = append(mismatches, Mismatch{Path: file.Path, Problem: "is not listed in RECORD", Inherited: inherited})
	}
	return mismatches
}

func isRecordOrSignature(file string) bool {
	name := path.Base(file)
	return name == "RECORD" || name == "RECORD.jws" || name == "RECORD.p7s"
}

func readRecord(file *model.File) (r record, err error) {
	if file == nil {
		return r, nil
	}
	err = file.View(func(data []byte) error {
		lines := bytes.Count(data, []byte("\n"))
		r.rows, r.index = make([]row, 0, lines), make(map[string]int, lines)
		reader := csv.NewReader(bytes.NewReader(data))
		reader.FieldsPerRecord, reader.ReuseRecord = 3, true
		for {
			fields, err := reader.Read()
			if bad, ok := errors.AsType[*csv.ParseError](err); ok {
				r.broken = bad.StartLine
				return nil
			} else if errors.Is(err, io.EOF) {
				return nil
			} else if err != nil {
				return err
			}
			line, _ := reader.FieldPos(0)
			r.index[fields[0]] = len(r.rows)
			r.rows = append(r.rows, row{fields[0], fields[1], fields[2], line})
		}
	})
	return r, err
}

func (r record) has(other row) bool {
	i, ok := r.index[other.path]
	return ok && r.rows[i].hash == other.hash && r.rows[i].size == other.size
}

var hashes = map[string]func() hash.Hash{"sha256": sha256.New, "sha384": sha512.New384, "sha512": sha512.New}

// check returns what is wrong with the file that a row lists, or "".
func (r row) check(file *model.File) (problem string, err error) {
	algorithm, digest, _ := strings.Cut(r.hash, "=")
	newHash := hashes[algorithm]
	if newHash == nil {
		return "has no usable hash in RECORD", nil
	}
	h := newHash()
	err = file.View(func(data []byte) error {
		_, err := h.Write(data)
		return err
	})
	switch {
	case base64.RawURLEncoding.EncodeToString(h.Sum(nil)) != strings.TrimRight(digest, "="):
		problem = "does not match its hash in RECORD"
	case r.size != "" && r.size != strconv.Itoa(file.Size()):
		problem = "does not match its size in RECORD"
	}
	return problem, err
}
