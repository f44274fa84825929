// Tone mapping and sRGB encoding.
#include "common.glsl"

// filmicCurve is a rational tone curve with a long shoulder and no toe, so that shade keeps its detail.
vec3 filmicCurve(vec3 light) { return light * (2.4 * light + 0.29) / (light * (2.2 * light + 0.98) + 0.285); }

// toneMap maps exposed linear light to 0..1. It blends a hue-preserving curve with a per-channel one, so that only the
// brightest colours desaturate toward white.
vec3 toneMap(vec3 light) {
    float peak = max(max(light.r, light.g), max(light.b, 1e-6));
    vec3 perChannel = filmicCurve(light);
    return saturate(mix(light * (max(max(perChannel.r, perChannel.g), perChannel.b) / peak), perChannel,
        mix(0.3, 1.0, linearStep(0.3, 3.0, peak))));
}

// inverseToneMap approximately inverts encodeSRGB(toneMap(light)).
vec3 inverseToneMap(vec3 color) {
    vec3 light = color * color * (0.75 + 0.25 * color);
    return 0.75 * light / (1.0 - 0.75 * light * light);
}

// encodeSRGB approximates the sRGB transfer function with square roots instead of pow, to half an 8-bit step.
vec3 encodeSRGB(vec3 c) {
    vec3 r2 = sqrt(c), r4 = sqrt(r2), r8 = sqrt(r4);
    return min(12.92 * c, max(0.662002687 * r2 + 0.684122060 * r4 - 0.323583601 * r8 - 0.0225411470 * c, 0.04));
}
