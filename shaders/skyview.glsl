// The sky view table holds the sky as the camera sees it. It runs across in bearing from the sun, and upward from the
// horizon to the zenith, or to the top of the air when that is seen from outside. Both are finest at their start.
#include "common.glsl"

uniform vec2 uSkyChords; // from straight down to the two ends, on the unit sphere

float sunBearingCoordinate(vec3 ray, vec3 up, vec3 sun) {
    vec3 a = ray - up * dot(ray, up), b = sun - up * dot(sun, up);
    return sqrt(saturate(0.5 - 0.5 * dot(a, b) * inversesqrt(dot(a, a) * dot(b, b) + 1e-30)));
}

vec2 skyViewCoordinates(vec3 ray, vec3 up, vec3 sun) {
    return vec2(sunBearingCoordinate(ray, up, sun), sqrt(ramp(uSkyChords.x, uSkyChords.y, length(ray + up))));
}

vec3 skyViewRay(vec2 uv, vec3 up, vec3 sun) {
    vec3 side = cross(up, sun);
    side = normalize(dot(side, side) > 1e-10 ? side : cross(up, up.yzx * vec3(1.0, -1.0, 2.0)));
    float halfSine = 0.5 * mix(uSkyChords.x, uSkyChords.y, uv.y * uv.y);
    float cosine = 1.0 - 2.0 * uv.x * uv.x;
    vec3 level = cross(side, up) * cosine + side * sqrt(saturate(1.0 - cosine * cosine));
    return level * 2.0 * halfSine * sqrt(saturate(1.0 - halfSine * halfSine)) + up * (2.0 * halfSine * halfSine - 1.0);
}
