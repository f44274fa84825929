// Package fileext classifies files by their extension.
package fileext

import (
	"path/filepath"
	"slices"
	"strings"

	"example.com/planetview/internal/format/raster"
)

// Raw lists the image formats that have no header, and so may need a layout in the project.
var Raw = raster.ReadEndings(func(f *raster.Format) bool { return f.NeedsLayout })

// Images lists the formats of masks and heightmaps.
var Images = raster.ReadEndings(nil)

// Has reports whether a path has one of the extensions, in any letter case.
func Has(path string, extensions []string) bool {
	return slices.Contains(extensions, strings.ToLower(filepath.Ext(path)))
}
