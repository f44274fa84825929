package export

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"example.com/planetview/internal/base/atomicfile"
)

// ForeignFileError refuses to replace a file that the user did not name, and that no manifest lists as an export's.
type ForeignFileError struct{ Path string }

func (e *ForeignFileError) Error() string {
	return e.Path + " would be replaced, but no earlier export there lists it: move it, or name another output"
}

// earlierExport is the manifest that an earlier export of a heightmap or of maps left.
type earlierExport struct {
	Projection              Projection
	RowOrder                string `json:"row_order"`
	Files, Maps             []fileEntry
	Foliage, Props, Splines string
	Checksums               map[string]string
	EarlierFiles            []string `json:"earlier_files"`

	text []byte
}

// readManifest returns nil for a file that is not a manifest of ours.
func readManifest(path string) *earlierExport {
	e := &earlierExport{text: readPlainFile(path)}
	if json.Unmarshal(e.text, e) != nil || e.Projection == "" || e.RowOrder == "" || len(e.names()) == 0 {
		return nil
	}
	return e
}

// names lists the export's files. A manifest speaks only for its own folder.
func (e *earlierExport) names() []string {
	names := []string{e.Foliage, e.Props, e.Splines}
	for _, f := range slices.Concat(e.Files, e.Maps) {
		names = append(names, f.File)
	}
	return slices.DeleteFunc(names, func(name string) bool { return !filepath.IsLocal(name) || name != filepath.Base(name) })
}

// hasData reports whether replacing a path would lose anything. A symbolic link is replaced, and its target kept.
func hasData(path string) bool {
	info, err := os.Lstat(path)
	return err == nil && info.Mode().IsRegular() && info.Size() > 0
}

// fileSet is the files that an export is about to write into one folder, and what earlier exports left there.
type fileSet struct {
	*Job
	folder    string
	names     []string          // but for the manifests
	manifests []string          // the names under which its manifest goes
	moved     map[string][]byte // the manifests of other exports that have to make way, by their new names
	replaced  []*earlierExport
	spared    []string // files of earlier exports that stay, unless this one has the same names
}

func (s *fileSet) path(name string) string { return filepath.Join(s.folder, name) }

// index returns a test for whether a name means one of the listed files, on a file system that ignores letter case too.
func (s *fileSet) index(listed []string) func(name string) bool {
	alike := map[string][]string{}
	for _, name := range listed {
		alike[strings.ToLower(name)] = append(alike[strings.ToLower(name)], name)
	}
	return func(name string) bool {
		return slices.ContainsFunc(alike[strings.ToLower(name)], func(other string) bool {
			if other == name {
				return true
			}
			a, errA := os.Lstat(s.path(name))
			b, errB := os.Lstat(s.path(other))
			return errA == nil && errB == nil && os.SameFile(a, b)
		})
	}
}

func (s *fileSet) replacedNames() (names []string) {
	for _, e := range s.replaced {
		names = append(names, e.names()...)
	}
	return names
}

// mapsFileSet returns the set of a folder of maps. It takes the place of an earlier one that has maps of the same names. One of
// another layout stays beside it, and so does the foliage of a region that is exported again without.
func mapsFileSet(job *Job, names []string) (*fileSet, error) {
	s := &fileSet{Job: job, folder: job.Output, names: names, manifests: []string{"manifest.json"}}
	if e := readManifest(s.path(s.manifests[0])); e != nil && len(e.Maps) > 0 {
		isNew := s.index(names)
		s.replaced, s.spared = append(s.replaced, e), e.EarlierFiles
		if !slices.ContainsFunc(e.Maps, func(f fileEntry) bool { return isNew(f.File) }) {
			s.spared = append(s.spared, e.names()...)
		} else if e.Foliage != "" && isNew(propsFile) {
			s.spared = append(s.spared, e.Foliage)
		}
	} else if err := s.checkFree(s.manifests[0]); err != nil {
		return nil, err
	}
	return s, s.check()
}

// heightmapFileSet returns the set of a heightmap. Its manifest is STEM.json, unless that is someone else's file. Where
// that name is not its alone, a heightmap also has a manifest named after its first file, such as out.png.json.
func heightmapFileSet(job *Job, stem string, names []string) (*fileSet, error) {
	folder, usual := filepath.Split(stem + ".json")
	s := &fileSet{Job: job, folder: folder, names: names, manifests: []string{usual}}
	own, needsOwn := names[0]+".json", false
	switch e := readManifest(s.path(usual)); {
	case e == nil || len(e.Files) == 0:
		if info, err := os.Stat(s.path(usual)); err == nil && info.Mode().IsRegular() && info.Size() > 0 { // through a link too
			s.manifests, needsOwn = nil, true
		}
	case slices.ContainsFunc(e.names(), s.index(names)):
		s.replaced = append(s.replaced, e)
	case slices.ContainsFunc(e.names(), func(name string) bool { return hasData(s.path(name)) }):
		theirs := e.names()[0] + ".json"
		if readManifest(s.path(theirs)) == nil {
			if err := s.checkFree(theirs); err != nil {
				return nil, err
			}
		}
		s.moved, needsOwn = map[string][]byte{theirs: e.text}, true
	}
	if e := readManifest(s.path(own)); e != nil && slices.ContainsFunc(e.names(), s.index(names)) {
		s.replaced, s.manifests = append(s.replaced, e), append(s.manifests, own)
	} else if needsOwn {
		if err := s.checkFree(own); err != nil {
			return nil, err
		}
		s.manifests = append(s.manifests, own)
	}
	return s, s.check()
}

// check refuses the set if it would replace an input, or a file that is neither the named output nor an earlier export's.
func (s *fileSet) check() error {
	isOurs := s.index(append(s.replacedNames(), s.spared...))
	for _, name := range s.names {
		if err := atomicfile.CheckNotInput(s.path(name), s.Inputs...); err != nil {
			return err
		}
		if !isOurs(name) && s.path(name) != filepath.Clean(s.Output) {
			if err := s.checkFree(name); err != nil {
				return err
			}
		}
	}
	return nil
}

func (s *fileSet) checkFree(name string) error {
	if hasData(s.path(name)) && !s.Overwrite {
		return &ForeignFileError{s.path(name)}
	}
	return nil
}

// earlierFiles lists the spared files that will still be there, so that a later export knows that it may replace them.
func (s *fileSet) earlierFiles() []string {
	isNew := s.index(s.names)
	return slices.DeleteFunc(slices.Compact(slices.Sorted(slices.Values(s.spared))), func(name string) bool {
		return isNew(name) || !hasData(s.path(name))
	})
}

// checksums returns those of the batch's files, by name, with which a later export can tell that they are unchanged. A
// lone file needs none, since whatever replaces its manifest replaces it too.
func (s *fileSet) checksums(batch *atomicfile.Batch) (map[string]string, error) {
	if len(s.names) == 1 {
		return nil, nil
	}
	return batch.Checksums()
}

// commit adds the manifests to a batch that holds the other files, and commits it. It then removes the files that only
// the replaced exports had, but for those that have changed since, and returns notes of what the user would not expect.
func commit[T any](s *fileSet, batch *atomicfile.Batch, manifest T) (notes []string, err error) {
	for name, text := range s.moved {
		if err := writeJSON(batch, s.path(name), json.RawMessage(text)); err != nil {
			return nil, err
		}
		notes = append(notes, fmt.Sprintf("The earlier export keeps its manifest as %s.", s.path(name)))
	}
	for _, name := range s.manifests {
		if err := writeJSON(batch, s.path(name), manifest); err != nil {
			return nil, err
		}
	}
	if err := batch.Commit(); err != nil {
		return nil, err
	}
	removed, kept := s.removeStale()
	if len(removed) > 0 {
		notes = append(notes, fmt.Sprintf("Removed %s, which only the earlier export had.", listFew(removed)))
	}
	if len(kept) > 0 {
		notes = append(notes, fmt.Sprintf("Warning: kept %s, which only the earlier export had, but which may have been edited since.", listFew(kept)))
	}
	return notes, nil
}

func (s *fileSet) removeStale() (removed, kept []string) {
	stays := s.index(slices.Concat(s.names, s.manifests, s.spared))
	for _, name := range slices.Compact(slices.Sorted(slices.Values(s.replacedNames()))) {
		path := s.path(name)
		if stays(name) || !hasData(path) || atomicfile.CheckNotInput(path, s.Inputs...) != nil {
			continue
		}
		sum, err := atomicfile.Checksum(path)
		unchanged := err == nil && slices.ContainsFunc(s.replaced, func(e *earlierExport) bool { return e.Checksums[name] == sum })
		if unchanged && os.Remove(path) == nil {
			removed = append(removed, name)
		} else {
			kept = append(kept, name)
		}
	}
	return removed, kept
}

func listFew(names []string) string {
	const most = 3
	if len(names) > most {
		return fmt.Sprintf("%s and %d more", strings.Join(names[:most], ", "), len(names)-most)
	}
	return strings.Join(names, ", ")
}
