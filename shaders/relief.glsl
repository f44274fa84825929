// Relief from afar, on a planet with drainage. A coarse level has the valleys but not the steepness of their sides, so
// they would look flat. As on a shaded relief map, slopes are exaggerated more the gentler they are and the smaller the scale.
#include "common.glsl"

#ifdef DRAINED
uniform float uFullPixelAngle; // radians that a pixel spans, in a draft as in the full image

// reliefExponent returns the exponent of reliefNormal for ground at a distance, in metres. It is 0 nearby.
float reliefExponent(float distance) { return 0.7 * pow(linearStep(-1.0, 9.0, log2(distance * uFullPixelAngle)) + 1e-6, 0.7); }

// reliefNormal returns the normal with which ground is lit. A slope is multiplied by (STEEP / slope) ^ exponent, so a plain
// shows its valleys and is still flatter than hills.
vec3 reliefNormal(vec3 normal, vec3 up, float exponent) {
    const float STEEP = 0.8, LEVEL = 0.009; // the gain is 1 above the first, and stops growing below the second
    float rise = dot(normal, up);
    vec3 tilt = normal - up * rise;
    return normalize(up * rise + tilt * pow(max(STEEP / (length(tilt) + LEVEL), 1.0), exponent));
}
#else
float reliefExponent(float distance) { return 0.0; }
vec3 reliefNormal(vec3 normal, vec3 up, float exponent) { return normal; }
#endif
