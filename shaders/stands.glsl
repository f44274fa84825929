// Patches of tone and hue from a few hundred metres to a hundred kilometres wide: stands of other species and ages in a
// forest, and other soils in open country. They are for the distance, where a biome would otherwise be one colour.
#include "smoothsurface.glsl"
#include "worldnoise.glsl"

// standNoise returns two uncorrelated noises within about -1..1 (xy). Each octave is clipped to plateaus, whose edges the
// octave before it makes ragged. z is the metres by which the beds of rock are folded.
vec3 standNoise(vec3 position, float footprint) {
    const int FINEST = 12, COUNT = 7; // 64 m, in steps of two octaves
    vec3 steps = latticePosition(position), values;
    vec2 sum = vec2(0.0), finer = vec2(0.0);
    float fold = 0.0;
    for (int i = 0; i < COUNT; i++) {
        int octave = FINEST + 2 * i;
        float size = octaveSize(float(octave));
        vec2 here = vec2(3.3 * simplex(uLatticeAnchor, steps, octave, values).w, values.x) + finer;
        float weight = linearStep(1.5, 4.0, size / footprint) * linearStep(0.5, 0.2, size * abs(uCurvature));
        sum += clamp(here * vec2(1.1, 0.7), -1.0, 1.0) * (weight * (i == 0 ? 0.2 : mix(0.14, 0.5, linearStep(10.0, 60.0, size / footprint))));
        finer = here * (0.5 * weight);
        fold += here.x * weight * 0.03 * pow(size, 0.76);
    }
    return vec3(sum, fold);
}

// outcrops returns the tone (x) and hue (y) of the bed of rock at a level in metres, within about -1..1. Where valleys cut the
// beds, their borders follow the contours, as on a geological map. Beds fade out before they alias.
vec2 outcrops(float level) {
    float perPixel = fwidth(level), thickness = 22.0;
    vec2 sum = vec2(0.0);
    for (int i = 0; i < 3; i++, thickness *= 3.7) {
        float at = level / thickness, blur = perPixel / thickness;
        vec2 under = random3(mixHash(mixHash(hashCell(ivec3(floor(at), i, 5))))).xy;
        vec2 over = random3(mixHash(mixHash(hashCell(ivec3(floor(at) + 1.0, i, 5))))).xy;
        float weight = blur < 0.6 ? linearStep(0.6, 0.15, blur) : 0.0;
        sum += weight > 0.0 ? weight * mix(under, over, smoothRamp(0.42 - blur, 0.58 + blur, fract(at))) * (0.3 + 0.2 * float(i)) : vec2(0.0);
    }
    return sum;
}

// withStands varies a linear albedo. leaves is 0 for bare ground and 1 for a canopy. Grey and white stay as they are.
vec3 withStands(vec3 albedo, float leaves, vec3 position, float height, float topographicPosition, float footprint) {
    vec3 noise = standNoise(position, footprint);
    vec2 beds = outcrops(height + noise.z) * smoothRamp(200.0, 3000.0, length(position));
    noise *= smoothRamp(60.0, 500.0, length(position));
    float saturation = 1.0 - min(albedo.r, min(albedo.g, albedo.b)) / max(albedo.r, max(albedo.g, albedo.b + 1e-6));
    vec3 soil = noise.x * vec3(0.1, 0.13, 0.18) + beds.x * vec3(0.5, 0.56, 0.6) + beds.y * vec3(0.04, -0.1, -0.24);
    // In some regions the bare uplands are dark with stones, between pale washes.
    float stony = smoothRamp(-0.3, 0.9, noise.y) * smoothRamp(-0.25, 0.2, topographicPosition) * linearStep(0.42, 0.26, luminance(albedo));
    float bare = linearStep(0.85, 0.7, albedo.g / (albedo.r + 1e-6));
    soil += mix(vec3(0.1, 0.1, -0.1), vec3(-1.0), stony) * (bare * linearStep(5.0, 9.0, log2(footprint)));
    vec3 plants = noise.x * vec3(0.5, 0.36, 0.12) + noise.y * vec3(0.17, 0.0, -0.1) + beds.x * vec3(0.3, 0.2, 0.1);
    // From very far, plants include their own shadows.
    plants -= vec3(0.2, 0.35, 0.1) * linearStep(4.0, 10.0, log2(footprint));
    return albedo * exp2(mix(soil * linearStep(0.15, 0.5, saturation), plants, saturate(1.6 * leaves)));
}
