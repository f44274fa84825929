package thematic

import "example.com/planetview/ground"

// koppenClasses gives each class the colour that published maps customarily do.
var koppenClasses = map[string]struct {
	color   uint32
	meaning string
}{
	"Af":  {0x0000ff, "tropical rainforest"},
	"Am":  {0x0078ff, "tropical monsoon"},
	"Aw":  {0x46aafa, "tropical savanna"},
	"BWh": {0xff0000, "hot desert"},
	"BWk": {0xff9696, "cold desert"},
	"BSh": {0xf5a500, "hot steppe"},
	"BSk": {0xffdc64, "cold steppe"},
	"Csa": {0xffff00, "temperate, dry hot summer"},
	"Csb": {0xc8c800, "temperate, dry warm summer"},
	"Csc": {0x969600, "temperate, dry cold summer"},
	"Cwa": {0x96ff96, "temperate, dry winter, hot summer"},
	"Cwb": {0x64c864, "temperate, dry winter, warm summer"},
	"Cwc": {0x329632, "temperate, dry winter, cold summer"},
	"Cfa": {0xc8ff50, "humid subtropical"},
	"Cfb": {0x64ff50, "oceanic"},
	"Cfc": {0x32c800, "subpolar oceanic"},
	"Dsa": {0xff00ff, "continental, dry hot summer"},
	"Dsb": {0xc800c8, "continental, dry warm summer"},
	"Dsc": {0x963296, "subarctic, dry summer"},
	"Dsd": {0x966496, "subarctic, dry summer, severe winter"},
	"Dwa": {0xaaafff, "continental, dry winter, hot summer"},
	"Dwb": {0x5a78dc, "continental, dry winter, warm summer"},
	"Dwc": {0x4b50b4, "subarctic, dry winter"},
	"Dwd": {0x320087, "subarctic, dry severe winter"},
	"Dfa": {0x00ffff, "humid continental, hot summer"},
	"Dfb": {0x37c8ff, "humid continental, warm summer"},
	"Dfc": {0x007d7d, "subarctic"},
	"Dfd": {0x00465f, "subarctic, severe winter"},
	"ET":  {0xb2b2b2, "tundra"},
	"EF":  {0x666666, "ice cap"},
}

// koppenIndex gives each class its place in ground.KoppenClasses.
var koppenIndex = func() map[string]int {
	index := map[string]int{}
	for i, name := range ground.KoppenClasses() {
		index[name] = i
	}
	return index
}()
