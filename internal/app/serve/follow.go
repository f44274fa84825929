package serve

import (
	"context"
	"errors"
	"os"

	"example.com/planetview/ground"
	"example.com/planetview/internal/app/export"
	"example.com/planetview/internal/app/project"
	"example.com/planetview/internal/base/fileinfo"
)

// follower reads a file again when it has changed.
type follower interface {
	// poll returns nil if nothing has changed.
	poll() (*ground.Scene, error)
	close()
}

// openFile starts to follow the file, and returns what it holds now.
func (s *Server) openFile() (*ground.Scene, error) {
	wake := func() {
		select {
		case s.changed <- struct{}{}:
		default:
		}
	}
	if project.IsCache(s.options.File) {
		cache := &cacheFollower{path: s.options.File}
		scene, err := cache.poll()
		if err == nil {
			s.file, cache.stop = cache, project.WatchFile(cache.path, wake)
		}
		return scene, err
	}
	doc, err := project.Open(s.options.File, project.Options{Watch: true, Wake: wake})
	if err != nil {
		return nil, err
	}
	s.file = projectFollower{doc}
	wake() // the first Poll starts the watching
	return doc.Scene(), nil
}

type projectFollower struct{ doc *project.Document }

func (f projectFollower) close() { f.doc.Close() }

func (f projectFollower) poll() (scene *ground.Scene, err error) {
	for _, notice := range f.doc.Poll() {
		if notice.Kind == project.Reloaded {
			scene = f.doc.Scene()
		} else {
			err = errors.Join(err, errors.New(notice.Text))
		}
	}
	return scene, err
}

type cacheFollower struct {
	path string
	read os.FileInfo // of the file when it was last read
	stop func()
}

func (f *cacheFollower) close() { f.stop() }

func (f *cacheFollower) poll() (*ground.Scene, error) {
	info, err := fileinfo.Stat(f.path)
	if err != nil {
		return nil, err
	}
	if old := f.read; old != nil && (!info.Mode().IsRegular() || fileinfo.SameVersion(old, info)) {
		return nil, nil
	}
	f.read = info
	return project.OpenCache(f.path)
}

// follow takes up each change of the file until ctx ends. The last good version is served meanwhile, and after a bad one.
func (s *Server) follow(ctx context.Context) {
	for broken := false; ; {
		select {
		case <-ctx.Done():
			return
		case <-s.changed:
		}
		scene, err := s.file.poll()
		if scene == nil && err == nil {
			continue
		}
		changed := false
		if err == nil {
			changed, err = s.show(ctx, scene, nil)
		}
		switch {
		case ctx.Err() != nil:
			return
		case err != nil:
			s.options.Report(Event{err.Error() + "\nStill serving the last good version.", true})
		case changed || broken:
			s.options.Report(Event{Text: "Serving the new version of " + s.options.File + "."})
		}
		broken = err != nil
	}
}

// show bakes the chosen planet of a scene and serves it from then on. It reports whether that differs from the one before.
func (s *Server) show(ctx context.Context, scene *ground.Scene, bake func(*ground.Planet) error) (changed bool, err error) {
	planet, err := scene.Planet(s.options.Planet)
	if err == nil && !s.options.Force {
		err = export.CheckBaking([]*ground.Planet{planet})
	}
	if err == nil && bake != nil {
		err = bake(planet)
	}
	if err != nil {
		return false, err
	}
	source, err := export.NewTileSource(ctx, planet, s.options.EarthAxes)
	if err != nil {
		return false, err
	}
	old := s.source.Swap(source)
	return old == nil || old.Version() != source.Version(), nil
}
