// The ground round a pixel, from 4 to about 80 pixels away: its slope, and its topographic position index (TPI), which is how
// far the pixel lies above it. They bring out the main valleys and watersheds, which a pixel's own normal loses among the
// small ones. Like curvature, they are measured on the screen.
#include "curvature.glsl"
#include "landformcolor.glsl"

// heightAtPixel returns the height of the ground in a pixel (x), and a weight (y). That is 0 for anything but ground, and
// for ground on another hill, whose distance from the camera differs from the given one by several radii.
vec2 heightAtPixel(vec2 pixel, float distance, float radius) {
    Surface other = unpackSurface(texelFetch(uGBufferSurface, ivec2(pixel), 0));
    return other.kind == KIND_GROUND ? vec2(max(other.heightAboveSea, 0.0), linearStep(4.0, 2.0, abs(other.distance - distance) / radius)) : vec2(0.0);
}

// landformAt samples a spiral that lies level round a camera-relative position. The result fades out nearby, where the
// ground's own shape shows.
Landform landformAt(Surface surface, vec3 position, vec3 up, float convexity) {
    const int PAIRS = (OCTAVE_STRIDE == 1 ? 6 : 3) * CURVATURE_RINGS;
    float unit = surface.distance * uCurvatureAngle; // metres
    vec3 away = normalize(cross(up, uRayRight) + 1e-9), aside = cross(up, away);
    vec2 size = vec2(textureSize(uGBufferSurface, 0)), here = screenUV(position);
    mat2 toPixels = mat2((screenUV(position + away * unit) - here) * size, (screenUV(position + aside * unit) - here) * size);
    vec2 room = min(gl_FragCoord.xy, size - gl_FragCoord.xy) - 0.5, rise = vec2(0.0);
    float sum = 0.0, squares = 0.0, weights = 1e-3;
    for (int i = 0; i < PAIRS; i++) { // opposite samples cancel the ground's general slope, so both must stay on the screen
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
    // The index is divided by the local relief, so that a plain has its valleys too. The heights are the mesh's, and the
    // convexity adds the smaller valleys of the normal maps.
    float index = 0.75 * sum / weights * inversesqrt(squares / weights + 0.006 * unit) + 0.7 * convexity / (abs(convexity) + 0.025);
    vec3 slope = (away * rise.x + aside * rise.y) / (weights * unit);
    slope *= 3.0 * pow(0.03 / (length(slope) + 0.002), 0.6) * linearStep(3.0, 7.0, log2(unit)); // as in relief.glsl
    float strength = saturate(0.5 * weights) * linearStep(0.6, 2.5, unit);
    return surface.kind == KIND_GROUND ? Landform(strength * index, strength * slope) : NO_LANDFORM;
}
