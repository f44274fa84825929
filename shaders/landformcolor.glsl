// How the ground's place among its valleys colours it from afar. landform.glsl measures that place.
#include "detail.glsl"

// Landform is the shape of the ground round a pixel.
struct Landform {
    float position; // the topographic position index: about -1 on the floor of a valley, and 1 on a watershed
    vec3 slope;     // uphill, and exaggerated
};

const Landform NO_LANDFORM = Landform(0.0, vec3(0.0));

// bordersOnHighGround changes the noise of raggedShares so that snow and rock keep to the high ground. It keeps about its
// variance, and so they their shares.
vec4 bordersOnHighGround(vec4 noise, float position) {
    return vec4(noise.xy, mix(noise.zw, 0.4 * noise.zw - 1.4 * position, min(6.0 * abs(position), 1.0)));
}

// Dampness tells the floors of valleys from dry uplands.
struct Dampness {
    float level;     // the topographic position, with noise that makes borders ragged
    float damp, dry; // 0..1
};

Dampness dampnessAt(float position, DetailNoise detail, float footprint) {
    float level = position + min(4.0 * abs(position), 1.0) * (0.5 * detail.broadValue + 0.15 * detail.crowns);
    float quiet = smoothRamp(-1.0, 0.8, detail.regions); // in some regions only the main valleys show
    return Dampness(level, smoothRamp(-0.25, -1.2, level + 0.62 * quiet) * mix(1.0, 0.6, linearStep(6.0, 10.0, log2(footprint))),
        smoothRamp(0.0, 1.2, level) * (1.0 - 0.8 * quiet));
}

// bareTone and soilTone return factors on the square root of a colour. Grass is darker and greener where it is damp, and
// paler where it is dry. Bare ground differs less.
vec3 bareTone(Dampness d) { return 1.0 - d.damp * vec3(0.13, 0.09, 0.07) + d.dry * vec3(0.04, 0.04, 0.03); }

vec3 soilTone(Dampness d, vec3 soil) {
    float grassy = linearStep(0.78, 0.9, soil.g / (soil.r + 1e-6)) * linearStep(0.85, 0.75, soil.b / (soil.g + 1e-6));
    return mix(bareTone(d), (1.0 - d.damp * vec3(0.3, 0.19, 0.24)) * (1.0 + d.dry * vec3(0.13, 0.075, 0.08)), grassy);
}

// shrubSpecks returns how far a pixel of open ground is covered by shrubs and stones that are too far to be drawn. Most are
// in the valleys. It is 0 where every other octave is left out, since the specks would be blotches.
float shrubSpecks(Dampness d, DetailNoise detail, float footprint) {
    return smoothRamp(0.45, 0.85, detail.specks + 0.5 * detail.broadValue - 0.3 * d.level) * float(OCTAVE_STRIDE == 1)
        * linearStep(0.25, 0.8, footprint) * linearStep(40.0, 6.0, footprint);
}
