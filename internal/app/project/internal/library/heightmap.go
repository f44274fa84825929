package library

import (
	"fmt"

	"example.com/planetview/internal/format/raster"
	"example.com/planetview/terrain/field"
)

// backgroundPixels is the size above which a heightmap would keep a window waiting.
const backgroundPixels = 4 << 20

// loading is a heightmap being read in the background.
type loading struct {
	reference string
	done      chan struct{}
	exact     *field.Map
	err       error
}

// Heightmap returns a layer's image. With Wake set a large one is at first an approximate stand-in: see Exact.
func (l *Library) Heightmap(reference string, raw *field.Raw) (*field.Map, error) {
	f := l.file(reference)
	known := f.heightmaps[rawKey(raw)]
	if known == nil {
		if known, f.fault = l.readHeightmap(reference, f, raw); f.fault != nil {
			return nil, f.fault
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
	standIn, err := raster.Coarse(path, raw)
	if err != nil {
		return nil, err
	}
	job := &loading{reference: reference, done: make(chan struct{})}
	l.standIns[standIn] = job
	go func() {
		defer l.Wake()
		defer l.arrivals.Store(job, true)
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
	return standIn, nil
}

// Exact returns the image that a stand-in stands for, if that has loaded or wait is set. Otherwise, and for any other
// image, it returns what it is given.
func (l *Library) Exact(image *field.Map, wait bool) (*field.Map, error) {
	job := l.standIns[image]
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

// Arrived reports whether a heightmap has finished loading since the last call, and what went wrong if anything did.
func (l *Library) Arrived() (arrived bool, err error) {
	for key := range l.arrivals.Range {
		l.arrivals.Delete(key)
		if arrived = true; key.(*loading).err != nil {
			err = fmt.Errorf("%s: %w", key.(*loading).reference, key.(*loading).err)
		}
	}
	return arrived, err
}
