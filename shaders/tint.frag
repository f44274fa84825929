// Colours the current world's ground by a render.Tint, whose Position this inverts.
#include "pixelclass.glsl"

uniform sampler2D uCoverage;
uniform vec3 uTintOrigin, uTintEast, uTintNorth; // the plane, relative to the camera
uniform vec2 uTintScale;                         // the core in metres, and asinh(extent / core)
uniform vec4 uTintColor;

out vec4 fragment;

void main() {
    Surface surface = readSurface();
    if (!isCurrentWorld(surface) || surface.kind != KIND_GROUND) discard;
    vec3 position = viewRay(gl_FragCoord.xy / vec2(textureSize(uGBufferSurface, 0))) * surface.distance;
    vec3 up = upAt(uCamera + position), normal = cross(uTintEast, uTintNorth), offset = position - uTintOrigin;
    if (dot(up, normal) < 0.05) discard;
    offset -= up * dot(offset, normal) / dot(up, normal);
    vec2 onPlane = vec2(dot(offset, uTintEast), dot(offset, uTintNorth)) / uTintScale.x;
    float radius = max(length(onPlane), 1e-6), outward = asinh(radius) / uTintScale.y;
    float coverage = textureLod(uCoverage, 0.5 + 0.5 * outward * onPlane / radius, 0.0).r;
    fragment = vec4(uTintColor.rgb, uTintColor.a * coverage * linearStep(1.0, 0.97, outward));
}
