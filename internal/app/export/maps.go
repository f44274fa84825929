package export

import (
	"context"
	"encoding/binary"
	"fmt"
	"math"
	"path/filepath"

	"example.com/planetview/brushes"
	"example.com/planetview/ground"
	"example.com/planetview/internal/app/sampling"
	"example.com/planetview/internal/base/atomicfile"
	"example.com/planetview/terrain"
)

// The planes that Maps rasterises.
const (
	paintPlane = iota // four pairs of biome and weight
	coverPlane        // four pairs of material, in two bytes, and weight
	holePlane
	waterPlane
	waterLevelPlane
	classPlane
	colorPlane
	normalPlane
	albedoPlane
	dischargePlane   // only with drainage
	temperaturePlane // only with climate, as is the next
	rainPlane
)

const coverPairBytes = 3

// mapPlanes gives the name of each plane's file and the bytes of a pixel. A plane of floats is an OpenEXR, and any other a PNG.
var mapPlanes = [...]struct {
	name    string
	bytes   int
	isFloat bool
}{
	paintPlane: {bytes: 8}, coverPlane: {bytes: 4 * coverPairBytes},
	holePlane: {"holes", 1, false}, waterPlane: {"water", 1, false}, waterLevelPlane: {"water_level", 4, true},
	classPlane: {"classes", 1, false}, colorPlane: {"colors", 4, false}, normalPlane: {"normals", 3, false}, albedoPlane: {"albedo", 3, false},
	dischargePlane: {"flow", 4, true}, temperaturePlane: {"temperature", 4, true}, rainPlane: {"rain", 4, true},
}

// mapPlaneBytes returns the bytes of a pixel in each plane, or 0 for a plane that the planet lacks.
func mapPlaneBytes(settings *terrain.Planet) (sizes []int) {
	for _, plane := range mapPlanes {
		sizes = append(sizes, plane.bytes)
	}
	if settings.Drainage == nil {
		sizes[dischargePlane] = 0
	}
	if settings.Climate == nil {
		sizes[temperaturePlane], sizes[rainPlane] = 0, 0
	}
	return sizes
}

type mapsManifest struct {
	manifest
	Normals      string            `json:"normals"` // which way green points: opengl (up the image) or directx (down)
	Maps         []mapEntry        `json:"maps"`
	Foliage      string            `json:"foliage,omitempty"`
	Props        string            `json:"props,omitempty"`
	Splines      string            `json:"splines,omitempty"`
	Checksums    map[string]string `json:"checksums"`
	EarlierFiles []string          `json:"earlier_files,omitempty"`
}

// The files of a region that are not images.
const (
	foliageFile = "foliage.json"
	propsFile   = "props.json"
	splinesFile = "splines.json"
)

type mapEntry struct {
	Map      string  `json:"map"`
	Biome    *string `json:"biome,omitempty"`
	Material *string `json:"material,omitempty"`
	fileEntry
}

// mapFile is one kind of image that Maps writes.
type mapFile struct {
	imageSpec
	kind, stem      string
	biome, material *string
}

func (f *mapFile) name(part imagePart) string { return f.stem + part.suffix + f.extension }

type mapsPlan struct {
	rasterizer
	files   []mapFile
	albedo  *albedoModel
	foliage *foliageQuery // nil unless it is written
}

// Maps writes into the folder o.Output a weight map for each biome and each material in use,
// holes, water, ground classes, vertex colours,
// normals, albedo, any rivers' flow, any climate's temperature and rain, and a manifest. For a region it adds the
// foliage, the props, and the splines among list.
func Maps(ctx context.Context, planet *ground.Planet, list []*brushes.Brush, o MapOptions) (*Result, error) {
	p, err := prepare(ctx, planet, o.Job, func(s *ground.Snapshot) (*mapsPlan, error) { return planMaps(s, o) })
	if err != nil {
		return nil, err
	}
	set, err := p.fileSet()
	if err != nil {
		return nil, err
	}
	batch := atomicfile.Batch{Inputs: o.Inputs}
	defer batch.Discard()
	if err := batch.MakeFolder(o.Output); err != nil {
		return nil, err
	}
	p.progress = progressMeter{report: o.Progress, total: p.progressTotal(len(p.files))}
	if p.foliage != nil {
		p.progress.total += p.foliage.chunkCount() * foliageChunkWork
	}
	if err := p.run(ctx, set.path(set.manifests[0])); err != nil {
		return nil, err
	}
	defer p.scratch.close()
	m := mapsManifest{manifest: p.manifest(), Normals: "opengl"}
	if p.Engine == Unreal {
		m.Normals = "directx"
	}
	if m.Maps, err = p.writeImages(ctx, &batch); err != nil {
		return nil, err
	}
	if p.foliage != nil {
		m.Foliage = foliageFile
		if err := p.writeFoliage(ctx, &batch, filepath.Join(o.Output, m.Foliage)); err != nil {
			return nil, err
		}
	}
	if p.region != nil {
		m.Props, m.Splines = propsFile, splinesFile
		if err := p.writeProps(ctx, &batch, filepath.Join(o.Output, m.Props)); err != nil {
			return nil, err
		}
		if len(list) == 0 && p.snapshot.BrushCount() > 0 {
			p.notes = append(p.notes, "A cache holds no splines: to list them, export from the project.")
		}
		if err := p.writeSplines(ctx, &batch, filepath.Join(o.Output, m.Splines), list); err != nil {
			return nil, err
		}
	}
	if m.Checksums, err = set.checksums(&batch); err != nil {
		return nil, err
	}
	m.EarlierFiles = set.earlierFiles()
	notes, err := commit(set, &batch, m)
	if err != nil {
		return nil, err
	}
	p.progress.finish()
	return &Result{Summary: fmt.Sprintf("Wrote %d maps to %s: %s.", len(p.files), o.Output, p.describe()), Notes: append(p.notes, notes...)}, nil
}

func (p *mapsPlan) fileSet() (*fileSet, error) {
	var names []string
	for _, f := range p.files {
		for _, part := range p.parts {
			names = append(names, f.name(part))
		}
	}
	if p.foliage != nil {
		names = append(names, foliageFile)
	}
	if p.region != nil {
		names = append(names, propsFile, splinesFile)
	}
	return mapsFileSet(&p.Job, names)
}

func planMaps(snapshot *ground.Snapshot, o MapOptions) (*mapsPlan, error) {
	l, err := newLayout(snapshot, o)
	if err != nil {
		return nil, err
	}
	p := &mapsPlan{rasterizer: rasterizer{layout: l, planeBytes: mapPlaneBytes(snapshot.Settings())}, albedo: newAlbedoModel(snapshot)}
	p.store = p.storeMaps
	if l.region != nil && !o.NoFoliage {
		p.foliage = newFoliageQuery(snapshot, l.region)
	}
	var names []string
	for _, biome := range snapshot.Settings().Biomes {
		names = append(names, biome.Name)
	}
	for i, name := range fileNames(names, "biome") {
		weights := imageSpec{plane: paintPlane, extension: ".png", channels: 1, bits: 8, convert: toWeights(uint8(i))}
		p.files = append(p.files, mapFile{weights, "weight", "weight_" + name, &names[i], nil})
	}
	for plane, about := range mapPlanes {
		image := imageSpec{plane: plane, extension: ".png", channels: about.bytes, bits: 8}
		if about.isFloat {
			image = imageSpec{plane: plane, extension: ".exr", channels: 1, bits: 32}
		}
		if plane == albedoPlane && o.Engine == Godot {
			image.channels, image.convert = 4, addNeutralRoughness
		}
		if about.name != "" && p.planeBytes[plane] > 0 {
			p.files = append(p.files, mapFile{imageSpec: image, kind: about.name, stem: about.name})
		}
	}
	p.addMaterialFiles()
	return p, nil
}

// addMaterialFiles adds one for each of the planet's own materials, and for each other that it uses.
func (p *mapsPlan) addMaterialFiles() {
	var indices []uint16
	var names []string
	// The planet's own come first, so that theirs are the plain file names when two would be the same.
	for _, own := range []bool{true, false} {
		for i, m := range p.albedo.palette {
			if own == (p.snapshot.Settings().MaterialIndex(m.Name) >= 0) && (own || p.snapshot.MaterialUsed(i)) {
				indices, names = append(indices, uint16(i)), append(names, m.Name)
			}
		}
	}
	for k, name := range fileNames(names, "material") {
		weights := imageSpec{plane: coverPlane, extension: ".png", channels: 1, bits: 8, convert: toMaterialWeights(indices[k])}
		p.files = append(p.files, mapFile{weights, "material", "material_" + name, nil, &names[k]})
	}
}

func (p *mapsPlan) estimate() cost {
	const packedBytes = 12 // a pixel of all the files: masks and weights pack to almost nothing
	w := p.estimateFor(len(p.files), packedBytes)
	if p.foliage != nil {
		const lineBytes = 200
		seconds, instances := p.foliage.estimate()
		w.seconds, w.disk = w.seconds+seconds, w.disk+instances*lineBytes
	}
	if p.region != nil {
		seconds, bytes := propsCost(p.snapshot, p.region)
		w.seconds, w.disk = w.seconds+seconds, w.disk+bytes
	}
	return w
}

func (p *mapsPlan) writeImages(ctx context.Context, batch *atomicfile.Batch) (entries []mapEntry, err error) {
	for _, f := range p.files {
		for _, part := range p.parts {
			name := f.name(part)
			file, err := batch.CreateNoFollow(filepath.Join(p.Output, name))
			if err != nil {
				return nil, err
			}
			if err := p.write(ctx, file, f.imageSpec, part); err != nil {
				return nil, err
			}
			entries = append(entries, mapEntry{f.kind, f.biome, f.material, p.entry(name, part)})
		}
	}
	return entries, nil
}

func (p *mapsPlan) storeMaps(b *block, y int, planes [][]byte) (low, high float64) {
	low, high = math.Inf(1), math.Inf(-1)
	green := 1.0
	if p.Engine == Unreal {
		green = -1
	}
	for x := range b.columns {
		i := (y+1)*b.stride + x + 1
		s := &b.samples[i]
		low, high = min(low, s.Height), max(high, s.Height)
		for k, pair := range s.Paint {
			planes[paintPlane][8*x+2*k], planes[paintPlane][8*x+2*k+1] = pair.Biome, pair.Weight
		}
		for k, pair := range b.cover[i] {
			stored := planes[coverPlane][coverPairBytes*(4*x+k):]
			binary.LittleEndian.PutUint16(stored, pair.Material)
			stored[2] = pair.Weight
		}
		level := s.Height
		if s.HasWater {
			level = s.Water
		}
		planes[holePlane][x], planes[waterPlane][x], planes[classPlane][x] = maskByte(s.Hole), maskByte(s.HasWater), s.Class
		putFloat(planes[waterLevelPlane], x, level)
		if len(planes[dischargePlane]) > 0 {
			putFloat(planes[dischargePlane], x, s.Discharge)
		}
		copy(planes[colorPlane][4*x:], s.Color[:])
		normal := b.normal(p.snapshot.Shape(), i)
		for k, v := range [3]float64{normal.X, normal.Y * green, normal.Z} {
			planes[normalPlane][3*x+k] = unitByte(float64(v*0.5) + 0.5)
		}
		albedo := p.albedo.color(b.cover[i], s.Color)
		copy(planes[albedoPlane][3*x:], albedo[:])
	}
	first := (y+1)*b.stride + 1
	for x, c := range sampling.Climates(p.snapshot, b.points[first:][:b.columns], b.samples[first:][:b.columns]) {
		putFloat(planes[temperaturePlane], x, c.Temperature)
		putFloat(planes[rainPlane], x, c.Rain)
	}
	return low, high
}

func putFloat(row []byte, x int, value float64) {
	binary.LittleEndian.PutUint32(row[4*x:], math.Float32bits(float32(value)))
}

// normal returns the tangent-space normal at sample i, by central differences: X is to the right in the image, Y toward
// its top and Z straight up.
func (b *block) normal(shape *terrain.Shape, i int) terrain.Vec {
	position := func(k int) terrain.Vec { return shape.Lift(b.points[k], b.samples[k].Height) }
	up := shape.Up(b.points[i])
	top := up.Cross(b.points[i+1].Sub(b.points[i-1])).Unit()
	n := position(i + 1).Sub(position(i - 1)).Cross(position(i - b.stride).Sub(position(i + b.stride))).Unit()
	if !(n.Dot(up) > 0) || top == (terrain.Vec{}) { // pixels so far apart that the world curves away between them
		return terrain.Vec{Z: 1}
	}
	return terrain.Vec{X: n.Dot(top.Cross(up)), Y: n.Dot(top), Z: n.Dot(up)}
}

func maskByte(set bool) uint8 {
	if set {
		return 255
	}
	return 0
}

func toWeights(biome uint8) func(pixels, plane []byte) {
	return func(pixels, plane []byte) {
		for x := range pixels {
			for k := 8 * x; k < 8*x+8; k += 2 {
				if plane[k] == biome {
					pixels[x] += plane[k+1]
				}
			}
		}
	}
}

func toMaterialWeights(material uint16) func(pixels, plane []byte) {
	return func(pixels, plane []byte) {
		weight := func(pairs *[4 * coverPairBytes]byte, at int) uint8 {
			if uint16(pairs[at])|uint16(pairs[at+1])<<8 != material {
				return 0
			}
			return pairs[at+2]
		}
		for k := range pixels {
			pairs := (*[4 * coverPairBytes]byte)(plane[4*coverPairBytes*k:])
			pixels[k] += weight(pairs, 0) + weight(pairs, coverPairBytes) + weight(pairs, 2*coverPairBytes) + weight(pairs, 3*coverPairBytes)
		}
	}
}
