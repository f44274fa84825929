package project

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"slices"

	"example.com/planetview/internal/app/project/internal/library"
	"example.com/planetview/internal/base/atomicfile"
)

var (
	// ErrUntitled is returned by Save for a project that has no file yet.
	ErrUntitled = errors.New("the project has no file yet")
	// ErrChangedOnDisk is returned by Save if it would overwrite what another program has saved. KeepMine allows that.
	ErrChangedOnDisk = errors.New("another program has changed the file")
)

// Save writes those of the project's files that differ from the disk, and keeps each old one as NAME.bak. Comments,
// order, encoding and line ends stay, and so does every line that holds no edit.
func (d *Document) Save() error {
	if d.storage.untitled {
		return ErrUntitled
	}
	next := *d.storage
	next.disk = maps.Clone(next.disk)
	changed := d.changedOnDisk()
	for path, data := range changed {
		if data == nil {
			delete(next.disk, path) // it is gone, and so has to be written
		}
	}
	out := (&serializer{d.current, &next, d.folder}).encode()
	for path, mine := range out.files {
		if theirs := changed[path]; theirs != nil && !bytes.Equal(theirs, mine) {
			return fmt.Errorf("%s: %w", path, ErrChangedOnDisk)
		}
	}
	return d.write(&next, out)
}

// SaveAs writes the project to another file, which becomes its own. Relative paths are rewritten to stay right. Its
// include files stay those of the old project until they are edited; then they are copied beside the new one.
func (d *Document) SaveAs(path string) error {
	if err := CheckName(path); err != nil {
		return err
	}
	absolute := library.Absolute(path)
	if !d.storage.untitled && sameFile(absolute, d.storage.path) {
		d.KeepMine()
		return d.Save()
	}
	if d.Uses(path) {
		return fmt.Errorf("cannot write %s: the project is made of that file", path)
	}
	next := &storage{path: absolute, name: path, disk: map[string][]byte{}, borrowed: map[string]bool{}}
	maps.Copy(next.borrowed, d.storage.borrowed)
	maps.Copy(next.disk, d.storage.disk)
	delete(next.disk, d.storage.path)
	for known := range next.disk {
		next.borrowed[known] = true
	}
	for _, ps := range d.current.planets {
		for _, inc := range ps.includes {
			next.borrowed[inc.path] = true
		}
	}
	if info, err := os.Stat(absolute); err == nil && info.Mode().IsRegular() {
		next.disk[absolute], _ = readFile(absolute) // for the backup; one that cannot be read gets none
	}
	return d.write(next, (&serializer{d.current, next, d.folder}).encode())
}

func sameFile(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	return a == b || errA == nil && errB == nil && os.SameFile(infoA, infoB)
}

// write fills every file before it puts any in place, so that a full disk leaves the old ones in step.
func (d *Document) write(next *storage, out changedFiles) error {
	// The project goes last: it must never name an include file that is not there yet.
	paths := slices.DeleteFunc(slices.Sorted(maps.Keys(out.files)), func(path string) bool { return path == next.path })
	if out.files[next.path] != nil {
		paths = append(paths, next.path)
	}
	files := make([]*atomicfile.File, len(paths))
	for i, path := range paths {
		if len(out.files[path]) > maxFileBytes {
			return fmt.Errorf("cannot write %s: %w; give some groups a file of their own", path, errTooLarge)
		}
		f, err := atomicfile.Create(path)
		if err != nil {
			return err
		}
		defer f.Discard()
		if _, err := f.Write(out.files[path]); err != nil {
			return err
		}
		files[i] = f
	}
	for _, path := range paths {
		if old := next.disk[path]; old != nil {
			if err := atomicfile.WriteNoFollow(path+".bak", old); err != nil {
				return err
			}
		}
	}
	for i, f := range files {
		if err := f.Commit(); err != nil {
			return err
		}
		next.disk[paths[i]] = out.files[paths[i]]
	}
	next.textVersion, next.includePaths = d.current.textVersion, out.includePaths
	d.storage = next
	d.changed()
	return nil
}

// changedOnDisk returns the project's files that are not as they were last read or written, nil for one that is gone.
func (d *Document) changedOnDisk() map[string][]byte {
	changed := map[string][]byte{}
	for path, known := range d.storage.disk {
		if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
			continue // a pipe can be read only once
		}
		data, err := readFile(path)
		if errors.Is(err, fs.ErrNotExist) && known != nil || err == nil && !bytes.Equal(data, known) {
			changed[path] = data
		}
	}
	return changed
}

// KeepMine answers a Conflict: the next Save overwrites what the other program wrote, which becomes the backup.
func (d *Document) KeepMine() {
	mine := d.latest.Load().encode().files
	next := *d.storage
	next.disk = maps.Clone(next.disk)
	for path, data := range d.changedOnDisk() {
		if mine[path] != nil {
			next.disk[path], next.textVersion = data, 0
		}
	}
	d.storage = &next
	d.changed()
	d.watch.trigger()
}
