//go:build cgo

package render

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/go-gl/gl/v4.1-core/gl"

	"example.com/planetview/internal/format/vector"
	"example.com/planetview/internal/testing/xtest"
	"example.com/planetview/render/internal/gpu"
	"example.com/planetview/shaders"
	"example.com/planetview/terrain"
)

// The reference below integrates the physics numerically, and shares none of the closed forms in scattering.glsl.

const mieFalloff, mieAsymmetry = 4, 0.72

var referenceRayleigh, referenceOzone, referenceMie = opticalDepths(terrain.NewPlanet().Sky)

func direction(sine float64) terrain.Vec { return terrain.Vec{X: math.Sqrt(1 - sine*sine), Y: sine} }

// march visits the middle of each step along a ray from a point to well above the air.
func march(from, ray terrain.Vec, steps int, visit func(at terrain.Vec, gas, haze float64)) {
	const top = referenceRadius + 2*atmosphereTop
	along := from.Dot(ray)
	span := math.Sqrt(along*along+top*top-from.Dot(from)) - along
	for i := range steps {
		share := (float64(i) + 0.5) / float64(steps)
		at, stride := from.Add(ray.Scale(span*share*share)), 2*share*span/float64(steps)
		altitude := at.Len() - referenceRadius
		visit(at, math.Exp(-altitude)*stride, mieFalloff*math.Exp(-mieFalloff*altitude)*stride)
	}
}

func channels(v terrain.Vec) [3]float64 { return [3]float64{v.X, v.Y, v.Z} }

func referenceTransmittance(gas, ozone, haze float64) (transmittance [3]float64) {
	for c, depth := range channels(referenceRayleigh.Scale(gas).Add(referenceOzone.Scale(ozone))) {
		transmittance[c] = math.Exp(-depth - referenceMie*haze)
	}
	return transmittance
}

func referenceAirMasses(from, ray terrain.Vec) (gas, haze float64) {
	march(from, ray, 200, func(_ terrain.Vec, g, h float64) { gas, haze = gas+g, haze+h })
	return gas, haze
}

func referenceSky(from, ray, sun terrain.Vec) (radiance [3]float64) {
	cosine := ray.Dot(sun)
	rayleigh := 3 / (16 * math.Pi) * (1 + cosine*cosine)
	mie := (1 - mieAsymmetry*mieAsymmetry) / (4 * math.Pi * math.Pow(1+mieAsymmetry*mieAsymmetry-2*mieAsymmetry*cosine, 1.5))
	var gasBefore, hazeBefore float64
	march(from, ray, 200, func(at terrain.Vec, gas, haze float64) {
		gasAbove, hazeAbove := referenceAirMasses(at, sun)
		transmittance := referenceTransmittance(gasBefore+gas/2+gasAbove, gasAbove, hazeBefore+haze/2+hazeAbove)
		for c, depth := range channels(referenceRayleigh) {
			radiance[c] += transmittance[c] * (depth*gas*rayleigh + referenceMie*haze*mie)
		}
		gasBefore, hazeBefore = gasBefore+gas, hazeBefore+haze
	})
	return radiance
}

// onDevice evaluates a vec3 expression of altitude, sine and sunSine for each case.
func onDevice(t *testing.T, expression string, cases [][4]float32) [][4]float32 {
	t.Helper()
	r, results := newTestRenderer(t), make([][4]float32, len(cases))
	vertex, _ := shaders.Source("fullscreen.vert")
	fragment, _ := shaders.Source("scattering.glsl")
	fragment += `
uniform vec4 uCases[64];
uniform vec3 uRayleigh, uOzone;
uniform float uMie;
out vec4 fragment;
vec3 direction(float sine) { return vec3(sqrt(1.0 - sine * sine), sine, 0.0); }
void main() {
    vec4 given = uCases[int(gl_FragCoord.x)];
    float altitude = given.x, sine = given.y, sunSine = given.z;
    Atmosphere air = Atmosphere(uRayleigh, uOzone, uMie);
    fragment = vec4(` + expression + `, 1.0);
}`
	xtest.Do(func() {
		p, err := gpu.NewProgram(vertex, fragment)
		if err != nil {
			t.Error(err)
			return
		}
		defer p.Delete()
		target := gpu.NewTarget(gpu.Nearest, gpu.RGBA32F)
		defer target.Delete()
		target.Use(len(cases), 1)
		p.Vec4s("uCases", cases)
		setVec(p, "uRayleigh", referenceRayleigh)
		setVec(p, "uOzone", referenceOzone)
		p.Float("uMie", referenceMie)
		(&frame{scenePass: r.scene}).drawFullScreen()
		gl.ReadPixels(0, 0, int32(len(cases)), 1, gl.RGBA, gl.FLOAT, gl.Ptr(&results[0][0]))
	})
	return results
}

func TestScatteringAgreesWithNumericalIntegration(t *testing.T) {
	random, cases := rand.New(rand.NewPCG(3, 4)), make([][4]float32, 64)
	for i := range cases {
		low := func() float32 { return random.Float32() * random.Float32() }
		cases[i] = [4]float32{3 * low(), low(), 0.1 + 0.9*low()}
	}
	for _, test := range []struct {
		expression       string
		reference        func(from, ray, sun terrain.Vec) [3]float64
		relative, within float64
	}{
		{"vec3(airMass(altitude, sine, REFERENCE_RADIUS))", func(from, ray, _ terrain.Vec) [3]float64 {
			gas, _ := referenceAirMasses(from, ray)
			return [3]float64{gas, gas, gas}
		}, 0.02, 0},
		{"sunTransmittance(air, altitude, sunSine + horizonDip(altitude / REFERENCE_RADIUS))", func(from, _, sun terrain.Vec) [3]float64 {
			gas, haze := referenceAirMasses(from, sun)
			return referenceTransmittance(gas, gas, haze)
		}, 0.05, 0.01},
		{"skyRadiance(air, altitude, direction(sine), direction(sunSine), 24)", referenceSky, 0.08, 0},
	} {
		for i, got := range onDevice(t, test.expression, cases) {
			given := vector.FromFloat32([3]float32(cases[i][:3]))
			want := test.reference(terrain.Vec{Y: referenceRadius + given.X}, direction(given.Y), direction(given.Z))
			for c := range want {
				if !(math.Abs(float64(got[c])-want[c]) <= test.relative*want[c]+test.within) {
					t.Errorf("%s of %v is %v, want %.4g", test.expression, cases[i][:3], got[:3], want)
					break
				}
			}
		}
	}
}
