// Addresses the sky-view lookup table, which holds the sky as seen from the camera. u is the azimuth from the sun. v
// runs from the horizon to the zenith or, from space, to the top of the atmosphere. Both are finest near 0.
#include "common.glsl"

uniform vec2 uSkyChords; // chord lengths on the unit sphere, from the nadir to v = 0 and to v = 1

float sunAzimuthU(vec3 ray, vec3 up, vec3 sun) {
    vec3 a = ray - up * dot(ray, up), b = sun - up * dot(sun, up);
    return sqrt(saturate(0.5 - 0.5 * dot(a, b) * inversesqrt(dot(a, a) * dot(b, b) + 1e-30)));
}

vec2 skyViewUV(vec3 ray, vec3 up, vec3 sun) {
    return vec2(sunAzimuthU(ray, up, sun), sqrt(linearStep(uSkyChords.x, uSkyChords.y, length(ray + up))));
}

vec3 skyViewRay(vec2 uv, vec3 up, vec3 sun) {
    vec3 side = cross(up, sun);
    side = normalize(dot(side, side) > 1e-10 ? side : cross(up, up.yzx * vec3(1.0, -1.0, 2.0)));
    float halfSine = 0.5 * mix(uSkyChords.x, uSkyChords.y, uv.y * uv.y);
    float cosine = 1.0 - 2.0 * uv.x * uv.x;
    vec3 level = cross(side, up) * cosine + side * sqrt(saturate(1.0 - cosine * cosine));
    return level * 2.0 * halfSine * sqrt(saturate(1.0 - halfSine * halfSine)) + up * (2.0 * halfSine * halfSine - 1.0);
}
