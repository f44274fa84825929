// Relief from afar, on a planet with drainage. A coarse mesh has the valleys but not the steepness of their sides, so
// they would look flat. As on a shaded relief map, gentle slopes are exaggerated more the smaller the scale.
#include "common.glsl"

#ifdef DRAINED
uniform float uFullPixelAngle; // radians that a pixel spans, in a draft as in the full image

// reliefNormal returns the normal with which ground at a distance, in metres, is lit.
vec3 reliefNormal(vec3 normal, vec3 up, float distance) {
    const float STEEP = 0.45; // slopes well above this stay as they are
    float gain = clamp(pow(3.0 * distance * uFullPixelAngle, 0.34), 1.0, 12.0), rise = dot(normal, up);
    vec3 tilt = normal - up * rise;
    return normalize(up * rise + tilt * (1.0 + (gain - 1.0) / (1.0 + square(length(tilt) / STEEP) * gain + length(tilt) * gain / STEEP)));
}
#else
vec3 reliefNormal(vec3 normal, vec3 up, float distance) { return normal; }
#endif
