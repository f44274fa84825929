// From linear light to the screen.
#include "common.glsl"

// film is a curve with a slight toe and a long shoulder.
vec3 film(vec3 light) { return light * (2.2 * light + 0.24) / (light * (2.12 * light + 0.92) + 0.27); }

// toneMap keeps the hue of sand and sky, and lets only the brightest colours pale toward white.
vec3 toneMap(vec3 light) {
    float peak = max(max(light.r, light.g), max(light.b, 1e-6));
    vec3 paled = film(light);
    return saturate(mix(light * (max(max(paled.r, paled.g), paled.b) / peak), paled, mix(0.55, 1.0, ramp(1.0, 5.0, peak))));
}

// untoned roughly undoes toneMap and encodeSRGB.
vec3 untoned(vec3 color) {
    vec3 light = color * color * (0.75 + 0.25 * color);
    return 0.85 * light / (1.0 - 0.7 * light * light);
}

// encodeSRGB is within half a code of the standard's curve, without its power.
vec3 encodeSRGB(vec3 c) {
    vec3 r2 = sqrt(c), r4 = sqrt(r2), r8 = sqrt(r4);
    return min(12.92 * c, max(0.662002687 * r2 + 0.684122060 * r4 - 0.323583601 * r8 - 0.0225411470 * c, 0.04));
}
