// Procedural detail finer than the posts: colour variation, bump mapping and ragged borders from 3D noise, which has no
// seams and does not tile. A footprint is the width of a pixel on the surface, in metres.
#include "camera.glsl"
#include "common.glsl"
#include "worldnoise.glsl"

// DetailNoise holds fractal sums of noise, each with a standard deviation of about 0.4.
struct DetailNoise {
    float fineValue;  // strongest below a metre
    float broadValue; // strongest at tens of metres
    float hue;        // like broadValue, but uncorrelated with it
    vec4 soilBump;    // gradient (xyz) and value (w)
    vec4 rockBump;    // the same, faceted
    vec4 border;      // four uncorrelated noises of unit variance, strongest at a few metres or a dozen pixels
    float crowns;     // the size of a tree or, from farther off, of a few pixels
    float specks;     // the same for a shrub
    float regions;    // of the widest octaves, and of unit variance
};

// detailNoiseAt leaves out what is narrower than finest metres, or would alias.
DetailNoise detailNoiseAt(vec3 position, float footprint, float finest) {
    Octaves octaves = octavesFrom(max(footprint * (OCTAVE_STRIDE == 1 ? 2.6 - 0.9 * uMapSharpening : 4.5), finest), OCTAVE_STRIDE, DETAIL_OCTAVES);
    vec3 steps = latticePosition(position);
    DetailNoise detail = DetailNoise(0.0, 0.0, 0.0, vec4(0.0), vec4(0.0), vec4(0.0), 0.0, 0.0, 0.0);
    // Nearby, borders have clumps of all sizes. From afar, wide ones would move the shares of a whole region.
    float coarseFalloff = mix(0.17, 0.7, linearStep(0.5, 3.0, footprint));
    float borderOctave = octaveOfSize(max(3.0, 10.0 * footprint)), borderVariance = 1e-12, snowVariance = 1e-12;
    float finestOctave = float(octaves.finest) + octaves.fade * float(OCTAVE_STRIDE);
    float crownOctave = max(octaveOfSize(12.0), finestOctave), speckOctave = max(octaveOfSize(2.0), finestOctave);
    for (int i = 0; i < DETAIL_OCTAVES; i++) {
        int octave = octaveAt(octaves, i);
        vec3 values;
        vec4 n = simplex(uLatticeAnchor, steps, octave, values);
        float weight = octaveWeight(octaves, i) * (OCTAVE_STRIDE == 1 ? 0.6 : 0.85);
        float broad = linearStep(3.0, 9.0, float(octave)), fine = 1.0 - 0.75 * broad;
        detail.fineValue += n.w * weight * fine;
        detail.broadValue += n.w * weight * mix(0.45, 1.0, broad);
        detail.hue += n.x * 0.35 * weight * mix(0.5, 1.0, broad);
        detail.crowns += values.y * weight * linearStep(2.0, 0.0, abs(float(octave) - crownOctave));
        detail.specks += values.x * weight * linearStep(2.5, 0.0, abs(float(octave) - speckOctave));
        detail.regions += values.z * octaveWeight(octaves, i) * linearStep(2.0, 0.0, float(DETAIL_OCTAVES - 2 - i) + octaves.fade);
        detail.soilBump += n * weight * fine;
        // Clipping the gradient leaves flat faces, and a step in the value makes ledges between them.
        float ledge = clamp(n.w * 7.0, -1.0, 1.0);
        vec3 facet = clamp(n.xyz * 2.0, -0.8, 0.8) + n.xyz * (0.9 * (1.0 - abs(ledge)));
        detail.rockBump += vec4(facet, 0.7 * n.w + 0.08 * ledge) * weight;

        float above = float(octave) - borderOctave, border = weight / square(1.0 + max(-0.17 * above, coarseFalloff * above));
        float snow = border * exp2(0.3 * min(above, 0.0)); // melting rounds its edges
        detail.border += vec4(values, 4.0 * n.w) * vec4(border, border, snow, border);
        borderVariance += border * border;
        snowVariance += snow * snow;
    }
    detail.border *= inversesqrt(vec4(borderVariance, borderVariance, snowVariance, borderVariance));
    return detail;
}

// strata returns rock bedding in -1..1: triangle waves of height with periods of 13 m and 2.3 m, offset by bend. Each
// fades out before it aliases.
float strata(float height, float bend, float footprint) {
    vec2 phase = (height + bend * vec2(5.0, 1.3)) / vec2(13.0, 2.3);
    vec2 wave = abs(fract(phase + 0.5 * abs(fract(phase * 0.37) - 0.5)) - 0.5) * 4.0 - 1.0;
    return dot(wave, vec2(0.6 * linearStep(6.0, 2.0, footprint), 0.4 * linearStep(1.0, 0.3, footprint)));
}
