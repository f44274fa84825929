package assets

import (
	"embed"
	"fmt"
	"image"
	"image/png"
	"io/fs"
	"maps"
	"math"
	"slices"
	"strings"
	"sync"

	"example.com/planetview/terrain/field"
)

// Projects name these pictures, so their pixels are part of the project format: a better stamp gets a new name.
//
//go:generate go run ./internal/stampgen stamps
//go:embed stamps/*.png
var stampFiles embed.FS

// stamps decodes each stamp on its first use.
var stamps = func() map[string]func() *field.Field {
	files, _ := fs.ReadDir(stampFiles, "stamps") // the embed line guarantees the folder
	byName := map[string]func() *field.Field{}
	for _, file := range files {
		byName[strings.TrimSuffix(file.Name(), ".png")] = sync.OnceValue(func() *field.Field {
			mask, err := decodeStamp("stamps/" + file.Name())
			if err != nil {
				panic(fmt.Sprintf("built-in stamp %s: %v", file.Name(), err))
			}
			return mask
		})
	}
	return byName
}()

// StampNames lists the masks that a brush can name as builtin:NAME.
func StampNames() []string { return slices.Sorted(maps.Keys(stamps)) }

// Stamp returns a built-in mask. Its values span 0..1, and are 0 outside the circle that touches its edges.
func Stamp(name string) (*field.Field, bool) {
	decode, ok := stamps[name]
	if !ok {
		return nil, false
	}
	return decode(), true
}

func decodeStamp(path string) (*field.Field, error) {
	file, err := stampFiles.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	picture, err := png.Decode(file)
	if err != nil {
		return nil, err
	}
	grey, ok := picture.(*image.Gray16)
	if !ok {
		return nil, fmt.Errorf("%T is not 16-bit grey", picture)
	}
	width, height := grey.Rect.Dx(), grey.Rect.Dy()
	values := make([]float32, width*height)
	for i := range values {
		values[i] = float32(grey.Gray16At(i%width, i/width).Y) / math.MaxUint16
	}
	return field.New(width, height, values), nil
}
