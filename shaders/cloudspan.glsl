// Where a ray from the camera meets the layer of clouds.
#include "atmosphere.glsl"
#include "clouds.glsl"

// archSpan is the second half of a ray's way through a ring's clouds, in which it comes down on the far side.
vec2 archSpan(vec3 ray) {
    vec2 low = crossings(ray, uCloudLayer.x), high = crossings(ray, uCloudLayer.x + uCloudLayer.y);
    float from = max(max(high.x, 0.5 * (low.x + low.y)), 0.0);
    return low.x > from && low.x < 1e12 ? vec2(from, low.x) : vec2(0.0);
}

// cloudSpan is the stretch of a ray that may pass through the layer.
vec2 cloudSpan(vec3 ray) {
    float eye = heightAt(uEye), top = uCloudLayer.x + uCloudLayer.y;
    vec2 low = crossings(ray, uCloudLayer.x), high = crossings(ray, top);
    float from = eye > top ? high.x : eye < uCloudLayer.x ? low.y : 0.0;
    float to = high.y > from ? high.y : low.x;
    if (crossings(ray, uAirBase).x > from && low.x > from) to = min(to, low.x);
#ifdef INSIDE_RING
    to = min(to, archSpan(ray).x);
#endif
    return from < 0.0 ? vec2(0.0) : vec2(from, clamp(to, from, from + 40.0 * uCloudLayer.y));
}
