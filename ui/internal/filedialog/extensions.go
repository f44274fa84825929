package filedialog

import (
	"path/filepath"
	"slices"
	"strings"

	"example.com/planetview/internal/format/raster"
)

// RawExtensions lists the image formats that have no header, and so may need a layout in the project.
var RawExtensions = raster.ReadExtensions(func(f *raster.Format) bool { return f.NeedsLayout })

// ImageExtensions lists the formats of masks and heightmaps.
var ImageExtensions = raster.ReadExtensions(nil)

// HasExtension reports whether a path has one of the extensions, in any letter case.
func HasExtension(path string, extensions []string) bool {
	return slices.Contains(extensions, strings.ToLower(filepath.Ext(path)))
}
