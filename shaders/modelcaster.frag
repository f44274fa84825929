// Writes a part of a model to a shadow map.
#include "common.glsl"
#include "modelcolor.glsl"

in vec2 vSunPlane;

uniform float uThin, uScattered;

// isSunfleck reports whether the sun finds a gap through all the leaves along its ray. Leaf cards are too coarse to leave
// such gaps by themselves. The pattern repeats after sunfleckPeriod, of render/models.go.
bool isSunfleck(vec2 metres) {
    vec2 p = metres * (2.0 * PI / 64.0);
    vec4 broad = sin(p * mat4x2(7.0, 3.0, -5.0, 11.0, 19.0, -13.0, 14.0, 23.0));
    vec4 fine = sin(p * mat4x2(83.0, 31.0, -47.0, 97.0, 139.0, -101.0, 59.0, 173.0) + 2.5 * broad.zwxy);
    return dot(broad, vec4(0.8, 0.8, 0.6, 0.6)) + dot(fine, vec4(0.7, 0.7, 0.5, 0.5)) > 1.35;
}

void main() {
    float alpha = baseColor().a;
    alphaTest(uThin * uScattered > 0.0 && isSunfleck(vSunPlane) ? 0.0 : alpha);
}
