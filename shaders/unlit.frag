// Outputs a data view: the G-buffer's tint, optionally hillshaded from the camera.
#include "camera.glsl"
#include "gbufferread.glsl"

in vec2 vUV;

uniform vec3 uBackground;
uniform float uHillshade; // 0..1

out vec4 fragment;

void main() {
    Surface surface = readSurface();
    vec3 lamp = normalize(normalize(uRayUp) * 0.8 - normalize(uRayRight) * 0.5 - viewRay(vUV) * 0.7);
    vec3 color = readGround().tint.rgb * mix(1.0, 0.45 + 0.6 * saturate(dot(surface.normal, lamp)), uHillshade);
    fragment = vec4(surface.kind == KIND_GROUND ? color : uBackground, 1.0);
}
