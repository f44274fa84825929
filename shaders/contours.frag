// Draws contour lines every uInterval metres from the G-buffer's heights, with every fifth an index contour. Lines fade
// out where they are under 7 pixels apart.
#include "gbufferread.glsl"

uniform float uDatum, uInterval;

out vec4 fragment;

float heightAboveSeaAt(ivec2 offset) {
    ivec2 pixel = clamp(ivec2(gl_FragCoord.xy) + offset, ivec2(0), textureSize(uGBufferSurface, 0) - 1);
    return unpackSurface(texelFetch(uGBufferSurface, pixel, 0)).heightAboveSea;
}

// heightGradient returns the change of height over one pixel. It takes the smaller one-sided difference, so that a
// silhouette does not count as a slope.
float heightGradient(float here, ivec2 direction) {
    return min(abs(heightAboveSeaAt(direction) - here), abs(heightAboveSeaAt(-direction) - here));
}

// lineCoverage returns a contour's coverage of the pixel. slope is in metres per pixel, and width is half the line's,
// in pixels.
float lineCoverage(float height, float slope, float interval, float width) {
    float spacing = interval / slope, pixels = abs(fract(height / interval + 0.5) - 0.5) * spacing;
    return linearStep(width + 0.5, width - 0.5, pixels) * linearStep(3.0, 7.0, spacing);
}

void main() {
    Surface surface = readSurface();
    float height = surface.heightAboveSea + uDatum;
    float slope = length(vec2(heightGradient(surface.heightAboveSea, ivec2(1, 0)),
        heightGradient(surface.heightAboveSea, ivec2(0, 1))));
    float opacity = max(0.5 * lineCoverage(height, slope, uInterval, 0.5),
        0.75 * lineCoverage(height, slope, 5.0 * uInterval, 0.9));
    fragment = vec4(0.1, 0.05, 0.02, isCurrentWorld(surface) && surface.kind == KIND_GROUND && slope > 1e-6 ? opacity : 0.0);
}
