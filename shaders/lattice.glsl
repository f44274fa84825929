// Noise fixed to the world being drawn.
#include "noise.glsl"

uniform ivec3 uLatticeAnchor;
uniform vec3 uLatticeOffset; // from the anchor to the camera, in steps

// lattice turns a position measured from the camera into the argument of noiseAt.
vec3 lattice(vec3 position) { return skew(position) + uLatticeOffset; }

vec4 noiseAt(vec3 steps, int octave) { return simplex(uLatticeAnchor, steps, octave); }

// Octaves is the run of octaves that suits a pixel. As the pixel grows its finest fades out and a coarser one fades in.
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
