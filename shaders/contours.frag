// Lines of equal height, every fifth one heavier. They fade where they would merge.
#include "pixel.glsl"

uniform float uDatum, uInterval;

out vec4 fragment;

float freeboardAt(ivec2 offset) {
    ivec2 pixel = clamp(ivec2(gl_FragCoord.xy) + offset, ivec2(0), textureSize(uSurfaces, 0) - 1);
    return unpackSurface(texelFetch(uSurfaces, pixel, 0)).freeboard;
}

// climb is the change of height over a pixel, taken on the side that does not cross an outline.
float climb(float here, ivec2 way) { return min(abs(freeboardAt(way) - here), abs(freeboardAt(-way) - here)); }

float line(float height, float slope, float interval, float width) {
    float spacing = interval / slope, pixels = abs(fract(height / interval + 0.5) - 0.5) * spacing;
    return ramp(width + 0.5, width - 0.5, pixels) * ramp(3.0, 7.0, spacing);
}

void main() {
    Surface surface = surfaceHere();
    float height = surface.freeboard + uDatum;
    float slope = length(vec2(climb(surface.freeboard, ivec2(1, 0)), climb(surface.freeboard, ivec2(0, 1))));
    float ink = max(0.5 * line(height, slope, uInterval, 0.5), 0.75 * line(height, slope, 5.0 * uInterval, 0.9));
    fragment = vec4(0.1, 0.05, 0.02, isOwn(surface) && surface.kind == KIND_GROUND && slope > 1e-6 ? ink : 0.0);
}
