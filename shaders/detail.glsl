// Procedural detail finer than the posts: colour variation and bump mapping from 3D noise, which has no seams and does
// not tile. A footprint is the width of a pixel on the surface, in metres.
#include "brdf.glsl"
#include "gbuffer.glsl"
#include "worldnoise.glsl"

// DetailNoise holds fractal sums of noise, each with a standard deviation of about 0.4.
struct DetailNoise {
    float fineValue;  // strongest below a metre
    float broadValue; // strongest at tens of metres
    float hue;        // like broadValue, but uncorrelated with it
    vec4 soilBump;    // gradient (xyz) and value (w)
    vec4 rockBump;    // the same, faceted
};

DetailNoise detailNoiseAt(vec3 position, float footprint) {
    Octaves octaves = octavesFrom(footprint * (OCTAVE_STRIDE == 1 ? 2.6 : 4.5), OCTAVE_STRIDE, DETAIL_OCTAVES);
    vec3 steps = latticePosition(position);
    DetailNoise detail = DetailNoise(0.0, 0.0, 0.0, vec4(0.0), vec4(0.0));
    for (int i = 0; i < DETAIL_OCTAVES; i++) {
        int octave = octaveAt(octaves, i);
        vec4 n = noiseAt(steps, octave);
        float weight = octaveWeight(octaves, i) * (OCTAVE_STRIDE == 1 ? 0.6 : 0.85);
        float broad = linearStep(3.0, 9.0, float(octave)), fine = 1.0 - 0.75 * broad;
        detail.fineValue += n.w * weight * fine;
        detail.broadValue += n.w * weight * mix(0.45, 1.0, broad);
        detail.hue += n.x * 0.35 * weight * mix(0.5, 1.0, broad);
        detail.soilBump += n * weight * fine;
        // Clipping the gradient leaves flat faces, and a step in the value makes ledges between them.
        float ledge = clamp(n.w * 7.0, -1.0, 1.0);
        vec3 facet = clamp(n.xyz * 2.0, -0.8, 0.8) + n.xyz * (0.9 * (1.0 - abs(ledge)));
        detail.rockBump += vec4(facet, 0.7 * n.w + 0.08 * ledge) * weight;
    }
    return detail;
}

// strata returns rock bedding in -1..1: triangle waves of height with periods of 13 m and 2.3 m, offset by bend. Each
// fades out before it aliases.
float strata(float height, float bend, float footprint) {
    vec2 phase = (height + bend * vec2(5.0, 1.3)) / vec2(13.0, 2.3);
    vec2 wave = abs(fract(phase + 0.5 * abs(fract(phase * 0.37) - 0.5)) - 0.5) * 4.0 - 1.0;
    return dot(wave, vec2(0.6 * linearStep(6.0, 2.0, footprint), 0.4 * linearStep(1.0, 0.3, footprint)));
}

// applyDetail resolves a material's soil, cover and rock layers into one albedo and normal, with noise on their
// borders.
Shading applyDetail(Material material, Surface surface, vec3 position, float height, vec3 up, float footprint) {
    bool isPlant = surface.kind == KIND_FOLIAGE;
    // The ground's noise is stretched to twice its height, which gives cliffs vertical grooves.
    DetailNoise detail = detailNoiseAt(position - up * (isPlant ? 0.0 : 0.5 * height), footprint);
    detail.rockBump.xyz -= up * (0.4 * dot(detail.rockBump.xyz, up));
    float leaves = material.water.a;
#ifdef RIVERS
    // Drained ground has relief of its own at these scales, which the noise would hide.
    float calm = mix(1.0, 0.25, linearStep(-2.0, 2.0, log2(footprint)));
    detail = DetailNoise(detail.fineValue * calm, detail.broadValue * calm, detail.hue * calm, detail.soilBump * calm, detail.rockBump * calm);
#endif

    vec3 soil = material.soil.rgb;
    float green = greenness(soil); // plants vary more than sand or ice
    soil *= 1.0 + mix(0.09, 0.24, green) * detail.fineValue + mix(0.05, 0.1, green) * detail.broadValue;
    soil *= 1.0 + detail.hue * mix(vec3(0.03, 0.015, 0.0), vec3(0.2, 0.06, 0.0), green);
    // Bare earth shows where the slope is nearly steep enough for rock.
    vec3 earth = mix(material.rock.rgb * vec3(1.0, 0.92, 0.78), soil, 0.35);
    soil = mix(soil, earth, isPlant ? 0.0
        : 0.7 * smoothRamp(-0.7, 0.2, material.rock.a + 0.5 * detail.broadValue + 0.3 * detail.fineValue) * (1.0 - leaves));
    soil *= 1.0 + leaves * 0.35 * detail.rockBump.w;

    vec3 rock = material.rock.rgb * (1.0 + 0.16 * detail.rockBump.w + 0.06 * detail.broadValue
        + 0.08 * strata(height, detail.broadValue, footprint));
    rock *= 1.0 + detail.hue * vec3(0.06, 0.02, -0.03);
    vec3 cover = material.cover.rgb * (1.0 + 0.04 * detail.fineValue + 0.025 * detail.broadValue);

    float covered = isPlant ? 0.0 : smoothRamp(-0.1, 0.1, material.cover.a + 0.55 * detail.broadValue + 0.2 * detail.fineValue);
    float bare = isPlant ? 1.0 - leaves
        : smoothRamp(-0.08, 0.08, material.rock.a + 0.35 * detail.broadValue + 0.35 * detail.rockBump.w);
    vec3 sqrtAlbedo = mix(mix(soil, cover, covered), rock, bare);
    leaves *= (1.0 - covered) * (1.0 - bare);

    vec3 slope = mix(detail.soilBump.xyz * mix(mix(0.09, 0.16, green), 0.05, covered), detail.rockBump.xyz * 0.2,
        max(bare, leaves));
    vec3 normal = normalize(surface.normal - slope + surface.normal * dot(slope, surface.normal));
    float crevice = mix(0.2 * detail.soilBump.w, 0.55 * detail.rockBump.w, max(bare, leaves));

    // The shore is wet up to about 0.45 m above the sea.
    float wet = linearStep(0.45, 0.1, surface.heightAboveSea + 0.2 * detail.broadValue);
    // Vegetation is slightly desaturated, which stands in for its specular reflection.
    vec3 albedo = mix(sqrtAlbedo * sqrtAlbedo, vec3(luminance(sqrtAlbedo * sqrtAlbedo)),
        0.16 * max(green * (1.0 - bare), leaves)) + 0.003;
    return Shading(albedo * (1.0 - 0.35 * wet), normal, saturate(material.soil.a * (1.0 + crevice)),
        max(leaves, 0.4 * green * (1.0 - covered) * (1.0 - bare)), mix(0.9, 0.4, max(wet, 0.4 * covered * (1.0 - bare))), 0.0);
}
