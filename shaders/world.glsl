// The smooth surface of a sphere, a ring or a disc, as one quadric. Points are measured from the anchor, which is the
// point of that surface under the camera, so they keep their precision on a world of any size.
#include "common.glsl"

uniform vec3 uEye;        // the camera
uniform vec3 uUp;         // at the anchor
uniform float uCurvature; // 1 / radius; negative inside a ring, and 0 on a disc
uniform vec3 uBend;       // the curvature along each axis
uniform float uApproach;  // how far every ray can go before it is near the world
uniform vec3 uAnchor;     // from the world's centre
uniform vec4 uRim;        // the axes along which the world ends, and how far from its centre

// rise is h + curvature·h²/2 at a point of height h, which is quadratic along a ray.
float rise(vec3 point) { return dot(point, uUp + 0.5 * uBend * point); }

float heightAt(vec3 point) {
    float r = rise(point);
    return 2.0 * r / (1.0 + sqrt(max(1.0 + 2.0 * uCurvature * r, 0.0)));
}

vec3 upAt(vec3 point) { return normalize(uUp + uBend * point + 1e-12); }

// rimMargin is how far a point is inside the edge of a ring or disc.
float rimMargin(vec3 point) { return uRim.w - length((point + uAnchor) * uRim.xyz); }

// lineCrossings gives how far along a line it sinks through a height (x) and climbs through it (y). Either may be
// negative; both are -FAR when the line misses.
vec2 lineCrossings(vec3 origin, vec3 direction, float height) {
    float a = 0.5 * dot(direction, uBend * direction);
    float b = dot(direction, uUp + uBend * origin);
    float c = rise(origin) - height * (1.0 + 0.5 * uCurvature * height);
    float discriminant = b * b - 4.0 * a * c;
    float q = -0.5 * (b + (b < 0.0 ? -1.0 : 1.0) * sqrt(max(discriminant, 1e-20)));
    float near = c / q, far = a == 0.0 ? sign(q) * FAR : q / a;
    return discriminant < 0.0 ? vec2(-FAR) : b < 0.0 ? vec2(near, far) : vec2(far, near);
}

// crossings is lineCrossings from the camera.
vec2 crossings(vec3 ray, float height) { return uApproach + lineCrossings(uEye + ray * uApproach, ray, height); }

// hit is a crossing if it lies ahead and within the rim, and otherwise FAR.
float hit(vec3 ray, float crossing) {
    return crossing > 0.0 && crossing < 1e18 && rimMargin(uEye + ray * crossing) > 0.0 ? crossing : FAR;
}
