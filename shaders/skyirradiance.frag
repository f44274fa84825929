// Renders the sky irradiance lookup table: irradiance on a horizontal surface by sun elevation and altitude, from
// cosine-weighted samples of the hemisphere.
#include "atmosphere.glsl"

in vec2 vUV;

uniform int uSteps;

out vec4 fragment;

void main() {
    float altitude, sunElevation;
    skyIrradianceArguments(vUV, altitude, sunElevation);
    // Halving negative elevations lengthens twilight, as multiple scattering does.
    float sine = min(sunElevation < 0.0 ? 0.5 * sunElevation : sunElevation, 1.0);
    vec3 sun = vec3(sqrt(1.0 - sine * sine), sine, 0.0);
    vec3 sum = vec3(0.0);
    for (int i = 0; i < 2 * uSteps; i++) {
        float fraction = (float(i) + 0.5) / float(2 * uSteps), angle = 2.39996 * float(i);
        vec3 ray = vec3(sqrt(fraction) * cos(angle), sqrt(1.0 - fraction), sqrt(fraction) * sin(angle));
        sum += skyRadiance(worldAtmosphere(), altitude, ray, sun, uSteps);
    }
    // Multiple scattering as a geometric series: each order passes this fraction on to the next.
    vec3 rescattered = 0.8 * (1.0 - exp(-2.0 * (uRayleigh + uMie) * exp(-altitude)));
    fragment = vec4(sum * PI / float(2 * uSteps) / (1.0 - rescattered), 1.0);
}
