// Where a ray from the camera meets the layer of clouds.
#include "atmosphere.glsl"
#include "clouds.glsl"

// cloudSpan is the stretch of a ray that may pass through the layer.
vec2 cloudSpan(vec3 ray) {
    float eye = heightAt(uEye), top = uCloudLayer.x + uCloudLayer.y;
    vec2 low = crossings(ray, uCloudLayer.x), high = crossings(ray, top);
    float from = eye > top ? high.x : eye < uCloudLayer.x ? low.y : 0.0;
    float to = high.y > from ? high.y : low.x;
    if (crossings(ray, uAirBase).x > from && low.x > from) to = min(to, low.x);
    // A ray that climbs out of a ring's clouds, or starts beyond its rim, meets them again on the far side.
    if (uCurvature < 0.0 && high.x > 0.0 && rimMargin(uEye + ray * from) < -4.0 * uCloudLayer.y) return vec2(high.x, low.x);
    return from < 0.0 ? vec2(0.0) : vec2(from, clamp(to, from, from + 40.0 * uCloudLayer.y));
}
