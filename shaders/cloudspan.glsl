// Intersects a ray from the camera with the cloud layer. A span is (entry, exit) in metres, and is empty for a miss.
#include "atmosphere.glsl"
#include "clouds.glsl"

// farSideSpan returns the second crossing of the layer inside a ring, where the ray descends on the far side.
vec2 farSideSpan(vec3 ray) {
    vec2 low = intersectHeight(ray, uCloudLayer.x), high = intersectHeight(ray, uCloudLayer.x + uCloudLayer.y);
    float from = max(max(high.x, 0.5 * (low.x + low.y)), 0.0);
    return low.x > from && low.x < 1e12 ? vec2(from, low.x) : vec2(0.0);
}

// cloudSpan returns the first crossing of the layer, limited to 40 thicknesses.
vec2 cloudSpan(vec3 ray) {
    float cameraHeight = heightAt(uCamera), top = uCloudLayer.x + uCloudLayer.y;
    vec2 low = intersectHeight(ray, uCloudLayer.x), high = intersectHeight(ray, top);
    float from = cameraHeight > top ? high.x : cameraHeight < uCloudLayer.x ? low.y : 0.0;
    float to = high.y > from ? high.y : low.x;
    if (intersectHeight(ray, uAtmosphereBase).x > from && low.x > from) to = min(to, low.x);
#ifdef INSIDE_RING
    to = min(to, farSideSpan(ray).x);
#endif
    return from < 0.0 ? vec2(0.0) : vec2(from, clamp(to, from, from + 40.0 * uCloudLayer.y));
}
