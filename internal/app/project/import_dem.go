package project

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"example.com/planetview/internal/app/gdal"
	"example.com/planetview/internal/app/project/internal/library"
	"example.com/planetview/internal/base/atomicfile"
	"example.com/planetview/internal/base/fileinfo"
	"example.com/planetview/internal/base/setting"
	"example.com/planetview/internal/format/raster"
	"example.com/planetview/terrain"
)

// DEMSource is an elevation file to import.
type DEMSource struct {
	// Variable, which may be empty, names one of several rasters in the file at Path.
	Path, Variable string
	// Moved says that its layer will have `at`, so that the file needs no place of its own.
	Moved bool
}

// ImportedDEM is an elevation file that is ready for a layer.
type ImportedDEM struct {
	// Layer is a dem layer with the default settings, and with its image.
	Layer terrain.Layer
	// Written is the path of the file that the import made, or "" if it made none.
	Written   string
	Converted bool
	// Notes are what was assumed or lost.
	Notes []string
}

// DEM reads an elevation file. One that a dem layer cannot read is first converted by GDAL into a GeoTIFF beside the project,
// and any other is copied there unless it is in the project's folder. No file is replaced. An untitled project has no folder,
// and keeps a converted file beside its source.
func (l *Preloader) DEM(ctx context.Context, source DEMSource, progress func(fraction float64)) (dem ImportedDEM, err error) {
	d, path := l.fork, library.Absolute(source.Path)
	if _, err := os.Stat(path); err != nil {
		return dem, err
	}
	defer func() {
		if err != nil && ctx.Err() == nil {
			err = fmt.Errorf("%s: %w", source.Path, err)
		}
	}()
	name, folder := filepath.Base(path), filepath.Dir(d.storage.path)
	if d.storage.untitled {
		folder = filepath.Dir(path)
	}
	_, unread := raster.ReadTraits(path, raster.Options{Elevation: true})
	if _, dem.Converted = errors.AsType[*raster.ConversionError](unread); dem.Converted || fileinfo.IsFolder(path) { // as an Arc/Info grid is
		scratch, err := os.MkdirTemp("", "planetview-dem-")
		if err != nil {
			return dem, err
		}
		defer os.RemoveAll(scratch)
		conversion := gdal.Conversion{Source: path, Variable: source.Variable, Moved: source.Moved, MaxPixels: gdal.MaxPixels, Progress: progress}
		converted, err := conversion.Run(ctx, scratch)
		if why, _ := errors.AsType[*raster.ConversionError](unread); why != nil && errors.Is(err, gdal.ErrMissing) {
			return dem, fmt.Errorf("%s, and %w", why.Cause, err)
		} else if err != nil {
			return dem, err
		}
		path, name, dem.Notes, dem.Converted = converted.Path, convertedName(name), converted.Notes, true
	} else if unread != nil {
		return dem, unread
	}
	if dem.Converted || d.needsCopy(path) {
		var isNew bool
		if path, isNew, err = copyFile(path, folder, name); err != nil {
			return dem, err
		} else if isNew {
			dem.Written = path
		}
	}
	dem.Layer = terrain.NewLayer()
	dem.Layer.Kind, dem.Layer.File = terrain.DEM, d.Reference(path)
	if dem.Layer.Image, err = d.library.Heightmap(&dem.Layer); err != nil {
		dem.Discard()
		return dem, err
	}
	dem.Layer.Image.Hash() // which is kept, so that the edit does not wait for it
	if coverage := dem.Layer.Image.Elevation.Coverage; coverage != nil {
		coverage.Hash()
	}
	dem.Notes = append(dem.Notes, d.ImageTraits(dem.Layer.File, raster.OptionsOf(&dem.Layer)).Doubts...)
	return dem, nil
}

// Discard removes the file that the import made, for a layer that will not be added.
func (dem *ImportedDEM) Discard() {
	if dem.Written != "" {
		_ = os.Remove(dem.Written) // one that stays does no harm
	}
}

// AddLayers appends to the planet's own layers, as one undo step.
func (p *Planet) AddLayers(label string, layers ...terrain.Layer) error {
	s := setting.Clone(p.Settings())
	s.Layers = append(s.Layers, layers...)
	return p.SetSettings(label, s)
}

// convertedName names the GeoTIFF that is made of a file.
func convertedName(name string) string {
	if extension := strings.ToLower(filepath.Ext(name)); extension == ".gz" || extension == ".zip" {
		name = stem(name)
	}
	return stem(name) + "-dem.tif"
}

// copyFile is writeCopy for a file that may be too large to hold. It also reports whether it made the copy, and did not find one.
func copyFile(source, folder, name string) (target string, isNew bool, err error) {
	sum, size, err := hashFile(source)
	for n := 1; err == nil; n++ {
		target = filepath.Join(folder, numbered(stem(name), "-", n)+filepath.Ext(name))
		if info, absent := os.Lstat(target); absent != nil {
			if err = copyToNew(source, target); !errors.Is(err, fs.ErrExist) {
				return target, true, err
			}
			err = nil
		} else if info.Mode().IsRegular() && info.Size() == size {
			if there, _, unread := hashFile(target); unread == nil && there == sum {
				return target, false, nil
			}
		}
	}
	return "", false, err
}

func hashFile(path string) (sum [sha256.Size]byte, size int64, err error) {
	file, err := os.Open(path)
	if err != nil {
		return sum, 0, err
	}
	defer file.Close()
	hash := sha256.New()
	size, err = io.Copy(hash, file)
	hash.Sum(sum[:0])
	return sum, size, err
}

func copyToNew(source, target string) error {
	from, err := os.Open(source)
	if err != nil {
		return err
	}
	defer from.Close()
	to, err := atomicfile.Create(target)
	if err != nil {
		return err
	}
	defer to.Discard()
	if _, err := io.Copy(to, from); err != nil {
		return err
	}
	return to.CommitNew()
}
