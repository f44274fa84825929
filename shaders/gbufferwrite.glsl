// Writes the G-buffer, in the geometry pass.
#include "fragdistance.glsl"
#include "gbuffer.glsl"

uniform int uWorldIndex;
uniform vec2 uDissolve; // screen-door transparency: pixels whose dither value is outside this range are discarded

layout(location = 0) out uvec4 outSurface;
layout(location = 1) out uvec4 outMaterial;

bool dissolved() { return gradientNoise(gl_FragCoord.xy) < uDissolve.x || gradientNoise(gl_FragCoord.xy) > uDissolve.y; }

void writeGBuffer(uint kind, float distance, float heightAboveSea, vec3 normal, uvec4 packedMaterial) {
    outSurface = packSurface(Surface(distance, heightAboveSea, normal, kind, uint(uWorldIndex), vec2(0.0)));
    outMaterial = packedMaterial;
}
