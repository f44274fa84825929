package raster

func init() {
	register(&Format{
		Name: "SRTM .hgt", Extensions: []string{".hgt"}, Metres: true, readOrder: 6,
		detect: func(in *input) confidence { return matchIf(in.extension == ".hgt", namedHeaderless) },
		open:   openHGT,
	})
}

// srtmVoid marks no-data in a .hgt file.
const srtmVoid float32 = -32768

// openHGT reads an SRTM tile: a headerless grid of big-endian 16-bit metres, usually square.
func openHGT(in *input) (*decoder, error) {
	layout, hasType := in.layout()
	if !hasType {
		layout.Type, layout.ByteOrder = "int16", "big"
	}
	if layout.Width == 0 && layout.Height == 0 && in.file.Size() == 1801*3601*2 {
		layout.Width = 1801 // tiles beyond 50° have half as many columns
	}
	return openHeaderless(in.file, layout, new(srtmVoid))
}
