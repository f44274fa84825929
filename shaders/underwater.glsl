// Absorption and scattering in water, derived from its linear tint.
#include "scattering.glsl"

// extinction returns the Beer-Lambert coefficients per metre. The tint's strongest channel is absorbed least.
vec3 extinction(vec3 tint) { return 0.035 - 0.11 * log(max(tint, 1e-3) / max(max(tint.r, tint.g), max(tint.b, 1e-3))); }

// waterScattering returns the scattering of a path through water that is lit by an irradiance.
Scattering waterScattering(vec3 tint, float metres, vec3 irradiance) {
    vec3 transmittance = exp(-extinction(tint) * metres);
    vec3 deep = tint * mix(vec3(1.0), sqrt(tint / (max(tint.r, max(tint.g, tint.b)) + 1e-4)), 0.9) * 0.5;
    return Scattering(deep * irradiance / PI * (1.0 - transmittance), transmittance);
}
