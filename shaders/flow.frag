// Writes the currents and banks of a flow mesh to the river buffer, where it lies on the water or ground that shows.
#define LAKES
#include "fragdistance.glsl"
#include "pixelclass.glsl"
#include "riverwrite.glsl"

in vec4 vVelocity;
in vec2 vChannel;

uniform float uSpacing; // of the chunk's posts

void main() {
    Surface surface = readSurface();
    float distance = fragmentDistance(), lake = lakeDistance();
    bool wet = lake < surface.distance;
    if (!isCurrentWorld(surface) || !wet && surface.kind != KIND_GROUND || vChannel.x <= 0.0
        || abs(distance - min(lake, surface.distance)) > 2.0 * uSpacing + 0.02 * distance) discard;
    // The current dies away past the channel's edge, where the water is a lake's.
    float inChannel = saturate(vChannel.x), bank = inChannel;
    writeRiver(River(vVelocity.xyz * inChannel, vVelocity.w * inChannel, wet ? 1.0 : 0.0, bank, 0.0, logDischarge(vChannel.y)),
        wet ? 0.6 : 0.1 * bank);
}
