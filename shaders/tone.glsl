// From linear light to the screen.
#include "common.glsl"

// toneMap is a film-like curve: a slight toe, and a long shoulder on which bright colours pale toward white.
vec3 toneMap(vec3 light) {
    light = mix(light, vec3(luminance(light)), 0.02);
    return saturate(light * (1.9 * light + 0.2) / (light * (1.86 * light + 0.95) + 0.26));
}

// encodeSRGB is within half a code of the standard's curve, without its power.
vec3 encodeSRGB(vec3 c) {
    vec3 r2 = sqrt(c), r4 = sqrt(r2), r8 = sqrt(r4);
    return min(12.92 * c, max(0.662002687 * r2 + 0.684122060 * r4 - 0.323583601 * r8 - 0.0225411470 * c, 0.04));
}
