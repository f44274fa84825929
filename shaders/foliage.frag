#include "deposit.glsl"

in vec4 vColor;
in vec4 vNormal;

void main() {
    Coat coat = Coat(vColor, vec4(vColor.rgb, -1.0), vec4(vColor.rgb, -1.0), vec4(0.15, 0.3, 0.35, vNormal.w));
    deposit(KIND_FOLIAGE, fragmentDistance(), FAR, vNormal.xyz, coat);
}
