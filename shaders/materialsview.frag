// The materials view: each material's flat colour, blended by weight. The palette then holds those colours, in sRGB.
#include "cover.glsl"

out vec4 fragment;

void main() {
    Surface surface = readSurface();
    if (!isCurrentWorld(surface) || surface.kind != KIND_GROUND) discard;
    Ground ground = readGround();
    fragment = vec4(sqrt(mixtureAt(surface, ground).colors * vec4(1.0)) * ground.tint.rgb, 1.0);
}
