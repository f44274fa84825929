// The smooth surface (height 0) of a sphere, ring or disc, as one quadric. A "point" is measured from the anchor, the
// point of that surface under the camera, which keeps float precision on a world of any size. A camera-relative
// "position" plus uCamera is a point. Lengths are metres.
#include "common.glsl"

uniform vec3 uCamera;        // the camera, as a point
uniform vec3 uUp;            // at the anchor
uniform float uCurvature;    // 1 / radius; negative inside a ring, and 0 on a disc
uniform vec3 uAxisCurvature; // the curvature along each axis
uniform float uRayStart;     // no ray meets the world sooner; intersecting from there keeps precision
uniform vec3 uAnchor;        // from the world's centre
uniform vec4 uRim;           // xyz: 1 on the axes along which the world ends; w: the rim's distance from the centre

// quadric returns h + curvature * h * h / 2 for a point of height h. Unlike h, it is quadratic along a ray.
float quadric(vec3 point) { return dot(point, uUp + 0.5 * uAxisCurvature * point); }

float heightAt(vec3 point) {
    float r = quadric(point);
    return 2.0 * r / (1.0 + sqrt(max(1.0 + 2.0 * uCurvature * r, 0.0)));
}

vec3 upAt(vec3 point) { return normalize(uUp + uAxisCurvature * point + 1e-12); }

// distanceInsideRim is how far a point is inside the edge of a ring or disc.
float distanceInsideRim(vec3 point) { return uRim.w - length((point + uAnchor) * uRim.xyz); }

// intersectLine returns the distances along a line at which it descends (x) and ascends (y) through a height. Either
// may be negative; both are -NO_HIT when the line misses.
vec2 intersectLine(vec3 origin, vec3 direction, float height) {
    float a = 0.5 * dot(direction, uAxisCurvature * direction);
    float b = dot(direction, uUp + uAxisCurvature * origin);
    float c = quadric(origin) - height * (1.0 + 0.5 * uCurvature * height);
    float discriminant = b * b - 4.0 * a * c;
    float q = -0.5 * (b + (b < 0.0 ? -1.0 : 1.0) * sqrt(max(discriminant, 1e-20)));
    float near = c / q, far = a == 0.0 ? sign(q) * NO_HIT : q / a;
    return discriminant < 0.0 ? vec2(-NO_HIT) : b < 0.0 ? vec2(near, far) : vec2(far, near);
}

// intersectHeight is intersectLine for a ray from the camera.
vec2 intersectHeight(vec3 ray, float height) { return uRayStart + intersectLine(uCamera + ray * uRayStart, ray, height); }

// validHit returns an intersection's distance if it lies ahead and within the rim, and otherwise NO_HIT.
float validHit(vec3 ray, float crossing) {
    return crossing > 0.0 && crossing < 1e18 && distanceInsideRim(uCamera + ray * crossing) > 0.0 ? crossing : NO_HIT;
}
