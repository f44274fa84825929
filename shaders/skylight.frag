// Fills the skylight table: the sky's irradiance on level ground, by the sun's clearance and by altitude.
#include "atmosphere.glsl"

in vec2 vUV;

uniform int uSteps;

out vec4 fragment;

void main() {
    float altitude, clearance;
    skylightArguments(vUV, altitude, clearance);
    // Twilight is drawn out, as the light of higher orders of scattering draws it out.
    float sine = min(clearance < 0.0 ? 0.5 * clearance : clearance, 1.0);
    vec3 sun = vec3(sqrt(1.0 - sine * sine), sine, 0.0);
    vec3 sum = vec3(0.0);
    for (int i = 0; i < 2 * uSteps; i++) {
        float share = (float(i) + 0.5) / float(2 * uSteps), turn = 2.39996 * float(i);
        vec3 ray = vec3(sqrt(share) * cos(turn), sqrt(1.0 - share), sqrt(share) * sin(turn));
        sum += skyRadiance(worldAir(), altitude, ray, sun, uSteps);
    }
    // Each order of scattering hands this share on to the next.
    vec3 again = 0.8 * (1.0 - exp(-2.0 * (uGas + uHaze) * exp(-altitude)));
    fragment = vec4(sum * PI / float(2 * uSteps) / (1.0 - again), 1.0);
}
