// The base colour of a model's fragment, and the alpha test.
#include "camera.glsl"

in vec4 vColor;
in vec2 vBaseUV;

uniform sampler2D uBaseColorMap;
uniform float uAlphaCutoff;

vec4 baseColor() {
#ifdef TEXTURED
    return vColor * texture(uBaseColorMap, vBaseUV, -1.4 * uMapSharpening);
#else
    return vColor;
#endif
}

// alphaTest comes after the last texture lookup, whose derivatives need the discarded fragments.
void alphaTest(float alpha) {
#ifdef CUTOUT
    if (alpha < uAlphaCutoff) discard;
#endif
}
