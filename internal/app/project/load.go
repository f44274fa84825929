package project

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"example.com/planetview/brushes"
	"example.com/planetview/internal/app/project/internal/library"
	"example.com/planetview/internal/base/setting"
	"example.com/planetview/internal/engine/biome"
	"example.com/planetview/internal/engine/pipeline"
	"example.com/planetview/internal/format/toml/codec"
	"example.com/planetview/internal/format/toml/syntax"
	"example.com/planetview/terrain"
)

// maxProblems limits the problems kept, and so the memory that a very broken file can take.
const maxProblems = 10_000

// loader reads a project and its includes into a state, and notes every problem on the way.
type loader struct {
	doc         *Document
	path        string            // absolute
	name        string            // as the user typed it
	overlay     map[string][]byte // files to take from here and not from the disk
	allWarnings bool              // also give the warnings that only `check` shows
	problems    Problems
	failed      bool
	read        map[string][]byte // what was on the disk, nil for a file that is not
	includes    map[string]*include
	warned      map[string]bool // references
	// sources is filled only for allWarnings.
	sources map[*brushes.Brush]itemSource
}

// parsedFile is a file while it is being loaded.
type parsedFile struct {
	sourceFile
	name    string
	tree    *syntax.Tree
	damaged bool // some lines could not be read, so a key that seems to be missing may be there
	*loader
}

func (l *loader) add(p Problem) {
	l.failed = l.failed || !p.Warning
	switch {
	case len(l.problems) < maxProblems:
		l.problems = append(l.problems, p)
	case !p.Warning && l.problems[maxProblems-1].Warning:
		l.problems[maxProblems-1] = p
	}
}

func (f *parsedFile) report(at syntax.Node, key, message string) {
	f.add(Problem{File: f.name, Line: at.Line(), Key: key, Message: message})
}

// reportAll notes problems whose keys start from a table.
func (f *parsedFile) reportAll(table syntax.Node, problems []terrain.Problem, warning bool) {
	for _, p := range problems {
		if len(f.problems) >= maxProblems && f.failed {
			return // finding the line takes time
		}
		f.add(Problem{f.name, table.Nearest(p.Key).Line(), p.Key, p.Message, warning})
	}
}

func (l *loader) fetch(path string) ([]byte, error) {
	if data, ok := l.overlay[path]; ok {
		return data, nil
	}
	data, err := readFile(path)
	l.read[path] = data
	return data, err
}

// parse returns nil for a file that cannot be read to its end, or is of a newer format.
func (l *loader) parse(s sourceFile, name string) *parsedFile {
	text, _ := syntax.Decode(s.data)
	tree, syntaxErrors := syntax.Parse(text)
	f := &parsedFile{sourceFile: s, name: name, tree: tree, loader: l}
	if n := tree.Root().Get("format"); n.Exists() {
		if format, err := strconv.ParseFloat(strings.TrimSpace(string(n.Text())), 64); err == nil && format > Format {
			f.report(n, "format", fmt.Sprintf("format %v is newer than format %d, which this release reads: update planetview", format, Format))
			return nil
		}
	}
	for _, problem := range syntaxErrors {
		l.add(Problem{File: name, Line: tree.Line(problem.Offset), Message: problem.Message})
	}
	if f.damaged = syntaxErrors != nil; f.damaged && syntaxErrors[len(syntaxErrors)-1].Fatal {
		return nil
	}
	return f
}

// load returns nil if the project has errors.
func (l *loader) load() *state {
	l.read, l.includes, l.warned = map[string][]byte{}, map[string]*include{}, map[string]bool{}
	defer l.doc.library.Release()
	defer l.sortProblems()
	data, err := l.fetch(l.path)
	if err != nil {
		l.add(Problem{File: l.name, Message: err.Error()})
		return nil
	}
	f := l.parse(sourceFile{l.path, data}, l.name)
	if f == nil {
		return nil
	}
	file := setting.New[projectFile]()
	root := f.tree.Root()
	codec.Decode(root, &file, f.report)
	f.reportAll(root, setting.Check[terrain.Problem](&projectFile{Format: file.Format}), false)
	if len(file.Planets) == 0 && (!l.failed || !f.damaged && !root.Get("planet").Exists()) {
		l.add(Problem{File: l.name, Line: 1, Key: "planet", Message: "there is no [[planet]] table, and a project needs one"})
	}
	s := &state{main: f.sourceFile, loaded: &file}
	nodes := slices.Collect(root.Get("planet").Children())
	for i := range file.Planets {
		table := &file.Planets[i]
		table.Serial = uint64(i + 1)
		s.planets = append(s.planets, f.planet(nodes[i], table))
		if slices.ContainsFunc(file.Planets[:i], func(t planetTable) bool { return t.Settings.Name == table.Settings.Name }) {
			f.reportAll(nodes[i], []terrain.Problem{{Key: "name", Message: "an earlier planet has this name, so --planet cannot pick this one"}}, true)
		}
	}
	for path := range l.overlay {
		if path != l.path && l.includes[path] == nil && !l.failed {
			l.add(Problem{File: l.name, Key: "include", Message: filepath.Base(path) + " has unsaved edits, but is no longer included"})
		}
	}
	if l.failed {
		return nil
	}
	return s
}

func (l *loader) sortProblems() {
	order := map[string]int{l.name: 0}
	for _, p := range l.problems {
		if _, ok := order[p.File]; !ok {
			order[p.File] = len(order)
		}
	}
	slices.SortStableFunc(l.problems, func(a, b Problem) int {
		return cmp.Or(cmp.Compare(order[a.File], order[b.File]), cmp.Compare(a.Line, b.Line))
	})
	if len(l.problems) == maxProblems {
		l.problems = append(l.problems, Problem{File: l.name, Message: "there may be more problems than these", Warning: !l.failed})
	}
}

func (f *parsedFile) planet(n syntax.Node, table *planetTable) *planetState {
	settings := &table.Settings
	if len(settings.Biomes) == 0 {
		settings.Biomes = []terrain.Biome{terrain.NewBiome()}
	}
	namedByLoader := nameBiomes(settings.Biomes, n.Get("biome"))
	respellBiomes(settings)
	problems := settings.Check()
	f.reportAll(n, problems, false)
	if problems == nil {
		if err := pipeline.Check(settings); err != nil {
			f.report(n.Nearest("drainage.resolution"), "drainage", strings.TrimPrefix(err.Error(), "drainage: "))
		}
	}
	if problems == nil && f.allWarnings {
		f.reportAll(n, biome.Warnings(settings), true)
	}
	for _, use := range fileUses(settings) {
		if *use.reference != "" {
			f.useFile(n, use.key, use.reference, func() error { return use.load(f.doc.library) })
		}
	}
	if problems == nil && f.allWarnings {
		f.warnOfLayers(n, settings)
	}
	// The table goes back to what the text says. So saving writes the names down before an edit can shift them, and the table
	// does not keep images in memory once they have been replaced.
	settings = setting.Clone(settings)
	for _, i := range namedByLoader {
		table.Settings.Biomes[i].Name = terrain.NewBiome().Name
	}
	for _, use := range fileUses(&table.Settings) {
		use.unload()
	}
	ps := &planetState{serial: table.Serial, settings: settings}
	list := &itemLoader{planet: ps}
	// A brush's place and size can be judged only on a world that has a size.
	if !slices.ContainsFunc(problems, func(p terrain.Problem) bool { return !strings.ContainsAny(p.Key, ".[") && p.Key != "biome" }) {
		ps.shape = terrain.NewShape(settings)
	}
	list.add(f, n, Items{table.Brushes, table.Props}, nil)
	for i := range table.Include {
		if inc := f.include(n.Nearest(fmt.Sprintf("include[%d]", i)), &table.Include[i], list); inc != nil {
			ps.includes = append(ps.includes, inc)
		}
	}
	list.finish()
	return ps
}

// nameBiomes numbers the biomes that have no name and whose default is taken, and returns their indices.
func nameBiomes(biomes []terrain.Biome, tables syntax.Node) (named []int) {
	var nameless []int
	taken := map[string]bool{}
	for i, table := range slices.Collect(tables.Children()) {
		if i >= len(biomes) {
			break
		} else if table.Get("name").Exists() {
			taken[strings.ToLower(biomes[i].Name)] = true
		} else {
			nameless = append(nameless, i)
		}
	}
	n := 1
	for _, i := range nameless {
		for taken[strings.ToLower(numbered(biomes[i].Name, " ", n))] {
			n++
		}
		if n > 1 {
			biomes[i].Name, named = numbered(biomes[i].Name, " ", n), append(named, i)
		}
		n++
	}
	return named
}

// useFile makes a typed reference start from the document's folder, loads it, and reports what is wrong with it.
func (f *parsedFile) useFile(table syntax.Node, key string, reference *string, load func() error) {
	typed := *reference
	*reference = f.folder().Rebase(library.NormalizeReference(typed), f.doc.folder)
	if err := load(); err != nil {
		// A Git LFS pointer is only a warning for `check`, which may run on a checkout without the images.
		tolerated := f.doc.options.Editor || f.allWarnings && library.IsLFSPointer(err)
		f.reportAll(table, []terrain.Problem{{Key: key, Message: fmt.Sprintf("%q: %v", typed, err)}}, tolerated)
	} else if !f.warned[*reference] {
		f.warned[*reference] = true
		f.warnIfNotPortable(table, key, typed, f.doc.library.PathOf(*reference))
		f.warnIfSideFilesStay(table, key, typed, *reference)
		for _, warning := range f.doc.library.ModelWarnings(*reference) {
			f.reportAll(table, []terrain.Problem{{Key: key, Message: fmt.Sprintf("%q: %v", typed, warning)}}, true)
		}
	}
}

// warnIfNotPortable warns of a file that another machine, with a copy of the project's folder, would not find.
func (f *parsedFile) warnIfNotPortable(table syntax.Node, key, typed, found string) {
	warn := func(format string, args ...any) {
		f.reportAll(table, []terrain.Problem{{Key: key, Message: fmt.Sprintf(format, args...)}}, true)
	}
	switch {
	case found == "":
		return
	case !library.FolderOf(f.loader.path).Contains(found):
		warn("%q lies outside the project's folder, and will not travel with it", typed)
	case filepath.IsAbs(typed):
		warn("%q is an absolute path, and will not travel: write %q", typed, f.folder().Reference(found))
	}
	if filepath.Clean(found) != filepath.Clean(f.folder().Resolve(typed)) {
		warn("%q is in the wrong letter case: on the disk it is %q", typed, f.folder().Reference(found))
	}
}

// warnIfSideFilesStay warns of the buffers and textures that a model in the project's folder takes from outside it.
func (f *parsedFile) warnIfSideFilesStay(table syntax.Node, key, typed, reference string) {
	home, files := library.FolderOf(f.loader.path), f.doc.library
	for _, side := range files.SideFiles(reference) {
		if home.Contains(files.PathOf(reference)) && !home.Contains(side) {
			message := fmt.Sprintf("%q needs %q, which lies outside the project's folder, and will not travel with it", typed, home.Reference(side))
			f.reportAll(table, []terrain.Problem{{Key: key, Message: message}}, true)
		}
	}
}

func (f *parsedFile) include(n syntax.Node, reference *string, list *itemLoader) *include {
	typed := *reference
	*reference = f.folder().Rebase(typed, f.doc.folder)
	path := f.folder().Resolve(typed)
	var data []byte
	var err error
	if _, ok := f.overlay[path]; !ok {
		path, _, err = library.Find(path)
		f.read[path] = nil
	}
	if err == nil {
		data, err = f.fetch(path)
	}
	earlier := f.includes[path]
	if err == nil && (path == f.loader.path || slices.Contains(list.planet.includes, earlier)) {
		err = errors.New("this file is already part of the planet")
	}
	if err != nil {
		f.report(n, "include", fmt.Sprintf("%q: %v", typed, err))
		return nil
	}
	f.warnIfNotPortable(n, "include", typed, path)
	name := filepath.FromSlash(typed)
	if !filepath.IsAbs(name) {
		name = filepath.Join(filepath.Dir(f.name), name)
	}
	inner := f.parse(sourceFile{path, data}, name)
	if inner == nil || !list.hasRoom(inner) {
		return nil
	}
	inc := &include{sourceFile: inner.sourceFile, id: f.doc.nextID(), reference: *reference, group: groupOfFile(path)}
	if f.includes[path] = inc; earlier != nil {
		inc.shared, earlier.shared = true, true
	}
	inc.loaded = inner.itemFile(inner.tree.Root())
	list.add(inner, inner.tree.Root(), inc.loaded, inc)
	var groups []string
	for _, b := range inc.loaded.Brushes {
		groups = append(groups, b.Group)
	}
	for _, p := range inc.loaded.Props {
		groups = append(groups, p.Group)
	}
	if groups != nil && !slices.Contains(groups, inc.group) {
		inc.group = groups[0]
	}
	return inc
}

func (f *parsedFile) itemFile(table syntax.Node) Items {
	file := setting.New[itemFile]()
	if planet := table.Get("planet"); planet.Exists() {
		f.report(planet, "planet", "an include file holds only brushes and props, each under the header [[brush]] or [[prop]]")
		return Items{}
	}
	codec.Decode(table, &file, f.report)
	f.reportAll(table, setting.Check[terrain.Problem](&itemFile{Format: file.Format}), false)
	return Items{file.Brushes, file.Props}
}
