// Shows the colours of a data view, with relief where the colour alone would hide it.
#include "camera.glsl"
#include "pixel.glsl"

in vec2 vUV;

uniform vec3 uBackground;
uniform float uRelief; // 0..1

out vec4 fragment;

void main() {
    Surface surface = surfaceHere();
    vec3 lamp = normalize(normalize(uRayUp) * 0.8 - normalize(uRayAcross) * 0.5 - viewRay(vUV) * 0.7);
    vec3 color = coatHere().soil.rgb * mix(1.0, 0.45 + 0.6 * saturate(dot(surface.normal, lamp)), uRelief);
    fragment = vec4(surface.kind == KIND_GROUND ? color : uBackground, 1.0);
}
