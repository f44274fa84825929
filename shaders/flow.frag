// Writes the currents and banks of a flow mesh to the river buffer, where it lies on the water or ground that shows.
#define LAKES
#include "fragdistance.glsl"
#include "pixelclass.glsl"
#include "riverwrite.glsl"

in vec4 vVelocity;
in vec3 vChannel;

uniform float uSpacing; // of the chunk's posts

void main() {
    Surface surface = readSurface();
    float distance = fragmentDistance();
    float water = waterDistance(viewRay(gl_FragCoord.xy / vec2(textureSize(uLakes, 0))), surface);
    bool wet = water < NO_HIT;
    if (!isCurrentWorld(surface) || !wet && (surface.kind != KIND_GROUND || vChannel.x <= 0.0)
        || abs(distance - min(water, surface.distance)) > 2.0 * uSpacing + 0.02 * distance) discard;
    float share = saturate(vChannel.y), bank = saturate(vChannel.x);
    writeRiver(River(vVelocity.xyz, vVelocity.w, wet ? share : 0.0, bank, 0.0, logDischarge(vChannel.z)),
        wet ? 0.6 * share : 0.1 * bank);
}
