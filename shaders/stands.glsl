// Patches of tone and hue from a few hundred metres to a hundred kilometres wide: stands of other species and ages in a
// forest, and other soils in open country. They are for the distance, where a biome would otherwise be one colour.
#include "smoothsurface.glsl"
#include "worldnoise.glsl"

// standNoise returns two uncorrelated noises within about -1..1. Each octave is clipped to plateaus, whose edges the
// octave before it makes ragged.
vec2 standNoise(vec3 position, float footprint) {
    const int FINEST = 12, COUNT = 7; // 64 m, in steps of two octaves
    vec3 steps = latticePosition(position), values;
    vec2 sum = vec2(0.0), finer = vec2(0.0);
    for (int i = 0; i < COUNT; i++) {
        int octave = FINEST + 2 * i;
        float size = octaveSize(float(octave));
        vec2 here = vec2(3.3 * simplex(uLatticeAnchor, steps, octave, values).w, values.x) + finer;
        float weight = linearStep(1.5, 4.0, size / footprint) * linearStep(0.5, 0.2, size * abs(uCurvature));
        sum += clamp(here * vec2(1.1, 0.7), -1.0, 1.0) * (weight * (i == 0 ? 0.2 : mix(0.14, 0.5, linearStep(10.0, 60.0, size / footprint))));
        finer = here * (0.5 * weight);
    }
    return sum;
}

// withStands varies a linear albedo. leaves is 0 for bare ground and 1 for a canopy. Grey and white stay as they are.
vec3 withStands(vec3 albedo, float leaves, vec3 position, float footprint) {
    vec2 noise = standNoise(position, footprint) * smoothRamp(60.0, 500.0, length(position));
    float saturation = 1.0 - min(albedo.r, min(albedo.g, albedo.b)) / max(albedo.r, max(albedo.g, albedo.b + 1e-6));
    vec3 soil = noise.x * vec3(0.13, 0.17, 0.24) + noise.y * vec3(0.04, -0.05, -0.1);
    vec3 plants = noise.x * vec3(0.5, 0.36, 0.12) + noise.y * vec3(0.17, 0.0, -0.1);
    // From very far, plants include their own shadows.
    plants -= vec3(0.2, 0.35, 0.1) * linearStep(4.0, 10.0, log2(footprint));
    return albedo * exp2(mix(soil * linearStep(0.15, 0.5, saturation), plants, saturate(1.6 * leaves)));
}
