// Simplex noise in the current world's space, addressed by camera-relative positions. See noise.glsl.
#include "noise.glsl"

uniform ivec3 uLatticeAnchor;
uniform vec3 uLatticeOffset; // from the anchor to the camera, in steps

// latticePosition converts a camera-relative position to the argument of noiseAt.
vec3 latticePosition(vec3 position) { return skew(position) + uLatticeOffset; }

vec4 noiseAt(vec3 steps, int octave) { return simplex(uLatticeAnchor, steps, octave); }

// Octaves is a window of octaves that suits a pixel's footprint. As the footprint grows, the finest fades out and a
// coarser one fades in.
struct Octaves {
    int finest, stride, count;
    float fade;
};

Octaves octavesFrom(float finestSize, int stride, int count) {
    float level = clamp(octaveOfSize(finestSize), 0.0, float(30 - stride * count)) / float(stride);
    return Octaves(int(level) * stride, stride, count, fract(level));
}

int octaveAt(Octaves o, int i) { return o.finest + i * o.stride; }
float octaveWeight(Octaves o, int i) { return i == 0 ? 1.0 - o.fade : i == o.count - 1 ? o.fade : 1.0; }
