package library

import (
	"fmt"

	"example.com/planetview/internal/format/raster"
	"example.com/planetview/terrain/field"
)

// backgroundPixels is the size above which the editor loads a heightmap in the background.
const backgroundPixels = 4 << 20

// backgroundLoad is a heightmap being read in the background.
type backgroundLoad struct {
	reference string
	done      chan struct{}
	exact     *field.Map
	err       error
}

// Heightmap returns a layer's image. If Wake is set, a large one is at first an approximate preview: see Exact.
func (l *Library) Heightmap(reference string, raw *field.Raw) (*field.Map, error) {
	f := l.file(reference)
	known := f.heightmaps[rawKey(raw)]
	if known == nil {
		if known, f.lastErr = l.readHeightmap(reference, f, raw); f.lastErr != nil {
			return nil, f.lastErr
		}
		f.heightmaps[rawKey(raw)] = known
	}
	return known, nil
}

func (l *Library) readHeightmap(reference string, f *file, raw *field.Raw) (*field.Map, error) {
	if l.Wake != nil && f.info != nil {
		if width, height, err := raster.Size(f.path, raw); err == nil && width*height > backgroundPixels {
			return l.startLoading(reference, f.path, raw)
		}
	}
	image, err := l.image(f, raw)
	if err != nil {
		return nil, err
	}
	defer l.Release()
	return image.Heightmap()
}

func (l *Library) startLoading(reference, path string, raw *field.Raw) (*field.Map, error) {
	preview, err := raster.Preview(path, raw)
	if err != nil {
		return nil, err
	}
	job := &backgroundLoad{reference: reference, done: make(chan struct{})}
	l.previews[preview] = job
	go func() {
		defer l.Wake()
		defer l.finished.Store(job, true)
		defer close(job.done)
		defer func() {
			if cause := recover(); cause != nil {
				job.err = fmt.Errorf("internal error: %v", cause)
			}
		}()
		var image *raster.Image
		if image, job.err = raster.Read(path, raw); job.err == nil {
			job.exact, job.err = image.Heightmap()
		}
	}()
	return preview, nil
}

// Exact returns the full image of a preview if it has loaded, waiting for it if wait is set. Otherwise, and for an
// image that is not a preview, it returns its argument.
func (l *Library) Exact(image *field.Map, wait bool) (*field.Map, error) {
	job := l.previews[image]
	if job == nil {
		return image, nil
	}
	if wait {
		<-job.done
	}
	select {
	case <-job.done:
		if job.err != nil {
			return image, fmt.Errorf("%s: %w", job.reference, job.err)
		}
		return job.exact, nil
	default:
		return image, nil
	}
}

// TakeLoaded reports whether a heightmap has finished loading since the last call, and what went wrong if anything did.
func (l *Library) TakeLoaded() (loaded bool, err error) {
	for key := range l.finished.Range {
		l.finished.Delete(key)
		if loaded = true; key.(*backgroundLoad).err != nil {
			err = fmt.Errorf("%s: %w", key.(*backgroundLoad).reference, key.(*backgroundLoad).err)
		}
	}
	return loaded, err
}
