package decision

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/novikoff/novikoff/internal/base/atomicfile"
	"github.com/novikoff/novikoff/internal/homework/roster"
)

// Extension ends the name of each file of decisions.
const Extension = ".jsonl"

// A Log is the decisions of all sittings.
type Log struct {
	dir, copy string
	sitting   string // the start of the name of this sitting's file
	file      string // that file, once it has been written to

	all       []*Decision
	byID      map[string]*Decision
	bySubject map[subject][]*Decision
	undone    map[string]bool
	read      map[string][]byte // the files as they were read, by path
}

type subject struct{ student, exercise string }

// Open reads the files in dir, and the one at copyPath that [Log.Copy] writes. This sitting's file will be named after sitting.
func Open(dir, copyPath, sitting string) (*Log, error) {
	l := &Log{dir: dir, copy: copyPath, sitting: sitting}
	l.clear()
	_, err := l.Refresh()
	return l, err
}

func (l *Log) clear() {
	l.all, l.byID, l.bySubject, l.undone, l.read = nil, map[string]*Decision{}, map[subject][]*Decision{}, map[string]bool{}, map[string][]byte{}
}

// files returns the size of each file of decisions, by its path.
func (l *Log) files() (map[string]int64, error) {
	sizes := map[string]int64{}
	for _, root := range []string{l.dir + string(filepath.Separator), l.copy} { // with the separator, a link to a shared folder is followed
		err := filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
			if err != nil || entry.IsDir() || !strings.Contains(entry.Name(), Extension) || entry.Name()[0] == '.' {
				return err
			}
			info, err := os.Stat(path)
			if err == nil {
				sizes[path] = info.Size()
			}
			return err
		})
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return nil, err
		}
	}
	return sizes, nil
}

// Refresh reads what other sittings have written since, and returns the decisions that are new.
func (l *Log) Refresh() (added []*Decision, err error) {
	sizes, err := l.files()
	before := len(l.all)
	for path, size := range sizes {
		if size == int64(len(l.read[path])) {
			continue
		}
		content, found, err := readFile(path, l.read[path])
		if err != nil {
			return l.all[before:], err
		}
		l.read[path] = content
		l.index(found)
	}
	return l.all[before:], err
}

// readFile returns a file's content and its decisions, but for those in the whole lines of an earlier content that it starts with.
func readFile(path string, earlier []byte) (content []byte, found []*Decision, err error) {
	if content, err = os.ReadFile(path); err != nil {
		return nil, nil, err
	}
	rest, _ := bytes.CutPrefix(content, earlier[:bytes.LastIndexByte(earlier, '\n')+1])
	number := bytes.Count(content[:len(content)-len(rest)], []byte("\n"))
	for line := range bytes.Lines(bytes.TrimPrefix(rest, []byte("\uFEFF"))) {
		number++
		d := &Decision{}
		switch fault := json.Unmarshal(line, d); {
		case fault == nil && d.Version == version && d.ID != "":
			found = append(found, d)
		case fault == nil:
			return nil, nil, fmt.Errorf("%s:%d: this is no decision, or is from a later novikoff", path, number)
		case len(bytes.TrimSpace(line)) == 0:
		case bytes.HasSuffix(line, []byte("\n")): // a line without its end is still being written, or was never reported as saved
			return nil, nil, fmt.Errorf("%s:%d: the line is damaged; get the file again from its marker, or remove the line", path, number)
		}
	}
	return content, found, nil
}

func (l *Log) index(found []*Decision) {
	for _, d := range found {
		if l.byID[d.ID] != nil {
			continue
		}
		about := subject{roster.Key(d.Student), d.Exercise}
		l.all, l.byID[d.ID], l.bySubject[about] = append(l.all, d), d, append(l.bySubject[about], d)
		for _, id := range d.Undoes {
			l.undone[id] = true
		}
	}
}

// Add signs the decisions that are new and appends them to this sitting's file. When it returns nil, they are on the disk.
func (l *Log) Add(by string, decisions ...*Decision) error {
	decisions = slices.DeleteFunc(slices.Clone(decisions), func(d *Decision) bool { return l.byID[d.ID] != nil })
	if len(decisions) == 0 {
		return nil
	}
	now := time.Now()
	for _, d := range decisions {
		d.Version, d.ID, d.By, d.At = version, cmp.Or(d.ID, NewID()), by, now
	}
	if l.file == "" {
		l.file = filepath.Join(l.dir, fmt.Sprintf("%s-%s-%.6s%s", l.sitting, now.Format(time.DateOnly), NewID(), Extension))
	}
	content, err := encode(decisions)
	if err == nil {
		err = appendTo(l.file, content)
	}
	if err != nil {
		l.file = "" // it may end in half a line, which nothing may follow
		return err
	}
	l.read[l.file] = append(l.read[l.file], content...)
	l.index(decisions)
	return nil
}

func encode(decisions []*Decision) ([]byte, error) {
	var content bytes.Buffer
	for _, d := range decisions {
		if err := json.NewEncoder(&content).Encode(d); err != nil {
			return nil, err
		}
	}
	return content.Bytes(), nil
}

func appendTo(path string, content []byte) error {
	// The umask decides whether other markers' accounts may add their files.
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o666)
	if err != nil {
		return err
	}
	_, err = file.Write(content)
	return errors.Join(err, file.Sync(), file.Close())
}

// Copy writes all decisions to one further file. They then outlive a sitting's file that is deleted, or replaced by an older copy.
func (l *Log) Copy() error {
	content, err := encode(l.All())
	if err != nil {
		return err
	}
	return atomicfile.Update(l.copy, content, 0o644)
}

// All returns every decision, in an order that is the same on every machine.
func (l *Log) All() []*Decision { return inOrder(slices.Clone(l.all)) }

func inOrder(all []*Decision) []*Decision {
	slices.SortFunc(all, func(a, b *Decision) int { return cmp.Or(a.At.Compare(b.At), cmp.Compare(a.ID, b.ID)) })
	return all
}

// Find returns the decision with an id, or nil.
func (l *Log) Find(id string) *Decision { return l.byID[id] }

// Undone reports whether a decision was undone.
func (l *Log) Undone(d *Decision) bool { return l.undone[d.ID] }

// About returns the decisions on an exercise that were not undone, in order, for a student
// who has any of the keys (see [roster.Key]). The key "" gives the changes to its rubric.
func (l *Log) About(exercise string, keys ...string) (found []*Decision) {
	for _, key := range keys {
		found = append(found, l.bySubject[subject{key, exercise}]...)
	}
	return inOrder(slices.DeleteFunc(found, l.Undone))
}

// Erase removes from every file the decisions for a student who has any of the keys.
func (l *Log) Erase(keys ...string) error {
	paths, err := l.files()
	if err != nil {
		return err
	}
	for path := range paths {
		_, found, err := readFile(path, nil)
		if err != nil {
			return err
		}
		kept := slices.DeleteFunc(slices.Clone(found), func(d *Decision) bool { return slices.Contains(keys, roster.Key(d.Student)) })
		if len(kept) == len(found) {
			continue
		}
		content, err := encode(kept)
		if err == nil {
			err = atomicfile.Write(path, content, 0o644)
		}
		if err != nil {
			return err
		}
	}
	l.clear()
	_, err = l.Refresh()
	return err
}
