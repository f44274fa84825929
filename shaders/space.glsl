// The sun and the stars.
#include "common.glsl"
#include "noise.glsl"

const float SUN_RADIUS = 0.009; // radians
const vec3 GALACTIC_POLE = vec3(0.48, 0.6, -0.64);

// sunDisc returns the sun's radiance at an angle from its centre, capped at a value that tone-maps to white. angle and
// pixel are in radians.
float sunDisc(float angle, float pixel) { return 40.0 * linearStep(SUN_RADIUS + pixel, SUN_RADIUS - pixel, angle); }

// sunGlare returns the radiance of the glare at an angle from the sun.
float sunGlare(float angle) { return 0.9 / (1.0 + square(angle * 70.0)) / (1.0 + angle * 12.0); }

// stars puts at most one star in each cell of a grid on a cube, most of them near the plane of the galaxy.
vec3 stars(vec3 ray, float pixel) {
    const float CELLS = 46.0;
    vec3 size = abs(ray), onCube = ray / max(size.x, max(size.y, size.z)) * (CELLS + 0.5);
    vec3 cell = floor(onCube);
    uint hash = mixHash(mixHash(hashCell(ivec3(cell))));
    vec3 jitter = random3(hash), traits = random3(mixHash(hash)) * 0.5 + 0.5;
    vec3 star = normalize(cell + 0.5 + 0.36 * jitter * step(abs(onCube), vec3(CELLS + 0.49)));
    float width = max(0.65 * pixel, 2e-4);
    float density = 0.3 + 0.7 / (1.0 + square(5.0 * dot(ray, GALACTIC_POLE)));
    float brightness = step(traits.x, density) * 0.004 / (0.004 + traits.y) * min(1.0, square(1.1e-3 / width));
    vec3 away = (ray - star) / width;
    return mix(vec3(1.0, 0.76, 0.55), vec3(0.65, 0.8, 1.0), traits.z) * (brightness * exp(-dot(away, away)));
}

// galaxy is the glow of the stars too faint to see one by one, mottled by so many octaves of dust.
vec3 galaxy(vec3 ray, int octaves) {
    float dust = 0.0, amplitude = 1.0;
    for (int i = 0; i < octaves; i++, amplitude *= 0.65) dust += amplitude * simplex(ivec3(0), skew(ray * 64.0), 10 - i).w;
    float latitude = dot(ray, GALACTIC_POLE) + 0.04 * dust;
    float band = exp(-square(latitude * 6.0)) * max(1.0 + 0.9 * dust, 0.0);
    return mix(vec3(0.3, 0.45, 1.0), vec3(0.95, 0.8, 0.9), saturate(band * 0.7)) * (0.0035 * band);
}
