// The gravel of river beds and banks.
#include "common.glsl"
#include "worldnoise.glsl"

struct Gravel {
    vec3 albedo;
    float patches; // noise about a metre wide, with a deviation of 0.3
};

// gravelAt returns the gravel at a camera-relative position. Its pebbles and patches fade before they alias.
Gravel gravelAt(vec3 position, float footprint) {
    vec3 steps = latticePosition(position);
    vec4 pebbles = noiseAt(steps, 3) * linearStep(0.07, 0.02, footprint);
    float patches = noiseAt(steps, 7).w * linearStep(1.2, 0.3, footprint);
    vec3 albedo = vec3(0.2, 0.175, 0.135) * (1.0 + 0.5 * clamp(4.0 * pebbles.w, -1.0, 1.0) + 0.4 * patches);
    return Gravel(albedo * (1.0 + pebbles.x * vec3(0.05, 0.0, -0.05)), patches);
}
