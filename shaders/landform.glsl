// The topographic position index (TPI): how far ground lies above the ground round it, tens of pixels away. It brings out
// the main valleys and watersheds, which slope and curvature lose among the small ones. Like curvature, it is measured on
// the screen.
#include "curvature.glsl"

// screenUV returns where a camera-relative position is on the screen, 0..1 from the lower left.
vec2 screenUV(vec3 position) {
    vec3 forward = cross(uRayUp, uRayRight), onPlane = position * (dot(uRayCorner, forward) / dot(position, forward)) - uRayCorner;
    return vec2(dot(onPlane, uRayRight) / dot(uRayRight, uRayRight), dot(onPlane, uRayUp) / dot(uRayUp, uRayUp));
}

// heightAtPixel returns the height of the ground in a pixel (x), and a weight (y). That is 0 for anything but ground, and
// for ground on another hill, whose distance from the camera differs from the given one by several radii.
vec2 heightAtPixel(vec2 pixel, float distance, float radius) {
    Surface other = unpackSurface(texelFetch(uGBufferSurface, ivec2(pixel), 0));
    return other.kind == KIND_GROUND ? vec2(max(other.heightAboveSea, 0.0), linearStep(4.0, 2.0, abs(other.distance - distance) / radius)) : vec2(0.0);
}

// landformAt measures the ground round a pixel. The result fades out nearby, where the ground's own shape shows.
Landform landformAt(Surface surface, vec3 position, vec3 up, float convexity) {
    const int PAIRS = (OCTAVE_STRIDE == 1 ? 6 : 3) * CURVATURE_RINGS;
    float unit = surface.distance * uCurvatureAngle;
    vec2 size = vec2(textureSize(uGBufferSurface, 0)), room = min(gl_FragCoord.xy, size - gl_FragCoord.xy) - 0.5, here = screenUV(position);
    vec3 across = normalize(cross(up, uRayRight) + 1e-9) * unit;
    mat2 toPixels = mat2((screenUV(position + across) - here) * size, (screenUV(position + cross(up, across)) - here) * size);
    float sum = 0.0, squares = 0.0, weights = 1e-3;
    vec2 rise = vec2(0.0);
    for (int i = 0; i < PAIRS; i++) { // opposite samples cancel the ground's general slope
        float angle = 2.39996 * float(i) + PI * uSampleOffset, radius = 4.0 * exp2(4.4 * (float(i) + 0.5) / float(PAIRS));
        vec2 direction = vec2(cos(angle), sin(angle)), offset = clamp(toPixels * direction * radius, -room, room);
        vec2 a = heightAtPixel(gl_FragCoord.xy + offset, surface.distance, radius * unit);
        vec2 b = heightAtPixel(gl_FragCoord.xy - offset, surface.distance, radius * unit);
        float above = (surface.heightAboveSea - 0.5 * (a.x + b.x)) * pow(radius, -0.2), weight = a.y * b.y;
        rise += direction * (weight * (a.x - b.x) / radius);
        sum += weight * above;
        squares += weight * above * above;
        weights += weight;
    }
    float strength = surface.kind == KIND_GROUND ? saturate(0.5 * weights) * linearStep(0.6, 2.5, unit) : 0.0;
    vec3 slope = (across * rise.x + cross(up, across) * rise.y) / (weights * unit * unit);
    slope *= pow(0.03 / (length(slope) + 0.002), 0.6) * linearStep(3.0, 7.0, log2(unit));
    // The heights are the mesh's. The convexity adds the smaller valleys of the normal maps.
    float index = 0.9 * sum / weights * inversesqrt(squares / weights + 0.004 * unit) + 0.55 * convexity / (abs(convexity) + 0.015);
    return Landform(strength * index, strength * 3.0 * slope);
}
