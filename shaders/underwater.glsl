// Light in water, from its tint.
#include "scattering.glsl"

// extinction is the share of each colour lost in a metre: least of the tint's strongest.
vec3 extinction(vec3 tint) { return 0.035 - 0.11 * log(max(tint, 1e-3) / max(max(tint.r, tint.g), max(tint.b, 1e-3))); }

// waterVeil is so many metres of water, under an irradiance.
Veil waterVeil(vec3 tint, float metres, vec3 irradiance) {
    vec3 clear = exp(-extinction(tint) * metres);
    vec3 deep = tint * mix(vec3(1.0), sqrt(tint / (max(tint.r, max(tint.g, tint.b)) + 1e-4)), 0.9) * 0.5;
    return Veil(deep * irradiance / PI * (1.0 - clear), clear);
}
