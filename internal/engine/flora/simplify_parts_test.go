package flora

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"example.com/planetview/internal/format/vector"
	"example.com/planetview/terrain"
)

// addQuad adds a square with the whole texture on it to the model's last part.
func addQuad(m *terrain.Model, corner, u, v vec) {
	first := uint32(len(m.Positions))
	for _, at := range [][2]float32{{0, 0}, {1, 0}, {0, 1}, {1, 1}} {
		m.Positions = append(m.Positions, vector.ToFloat32(corner.Add(u.Scale(float64(at[0]))).Add(v.Scale(float64(at[1])))))
		m.Normals, m.Colors = append(m.Normals, vector.ToFloat32(u.Cross(v).Unit())), append(m.Colors, [4]uint8{3: 255})
		m.TexCoords[0] = append(m.TexCoords[0], at)
	}
	m.Indices = append(m.Indices, first, first+1, first+2, first+2, first+1, first+3)
	m.Parts[len(m.Parts)-1].IndexCount += 6
}

// texturedModel returns an empty model whose texture is green on the left, and on the right as opaque as alpha.
func texturedModel(alpha uint8) *terrain.Model {
	texture := &terrain.Texture{Width: 2, Height: 1, RGBA: []byte{0, 200, 0, 255, 0, 200, 0, alpha}}
	return &terrain.Model{TexCoords: make([][][2]float32, 1), Parts: []terrain.ModelPart{{Material: terrain.ModelMaterial{
		BaseColor: [4]float32{1, 1, 1, 1}, AlphaMode: terrain.AlphaMask, AlphaCutoff: 0.5, BaseColorMap: terrain.ModelMap{Texture: texture},
	}}}}
}

func wholeArea(m *terrain.Model) float64 { return cardsOf(m, [][]uint32{m.Indices})[0].area }

func TestADistantCrownOfCardsKeepsItsTextureItsAreaAndItsSize(t *testing.T) {
	random, crown := rand.New(rand.NewPCG(1, 2)), texturedModel(0)
	direction := func() vec {
		return vec{X: random.NormFloat64(), Y: random.NormFloat64(), Z: random.NormFloat64()}.Unit()
	}
	for range 1500 {
		u := direction()
		addQuad(crown, vec{Y: 6}.Add(direction().Scale(3*random.Float64())), u.Scale(0.6), u.Cross(direction()).Unit().Scale(0.6))
	}
	far := Model(&terrain.Foliage{Model: crown}, Far)
	if len(far.Indices) > len(crown.Indices)/5 || len(far.Parts) != 1 || far.Parts[0].Material != crown.Parts[0].Material {
		t.Fatalf("it has %d triangles, in %+v", len(far.Indices)/3, far.Parts)
	}
	if math.Abs(wholeArea(far)/wholeArea(crown)-1) > 0.01 || math.Abs(infoOf(far).radius/infoOf(crown).radius-1) > 0.1 {
		t.Errorf("%g m² within %g m become %g within %g", wholeArea(crown), infoOf(crown).radius, wholeArea(far), infoOf(far).radius)
	}
	if !slices.Equal(far.TexCoords[0][:4], crown.TexCoords[0][:4]) {
		t.Errorf("a card shows %v of its texture", far.TexCoords[0][:4])
	}
}

func TestAFineWallKeepsItsTextureInTheMiddleAndItsColourFarAway(t *testing.T) {
	wall := texturedModel(255)
	for k := range 100 * 100 {
		addQuad(wall, vec{X: float64(k % 100), Y: float64(k / 100)}, vec{X: 1}, vec{Y: 1})
	}
	middle, far := Model(&terrain.Foliage{Model: wall}, Middle), Model(&terrain.Foliage{Model: wall}, Far)
	if len(middle.Indices) > len(wall.Indices)/10 || middle.Parts[0].Material != wall.Parts[0].Material || wholeArea(middle) < 0.9*wholeArea(wall) {
		t.Errorf("in the middle it has %d triangles and %g m²", len(middle.Indices)/3, wholeArea(middle))
	}
	if len(far.Indices) > 3*maxFarTriangles || far.Tints[0] != [4]uint8{0, 200, 0, 255} {
		t.Errorf("far away it has %d triangles, of %v", len(far.Indices)/3, far.Tints[0])
	}
}
