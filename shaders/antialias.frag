// Smooths edges by blurring along them, after Lottes's FXAA. The picture has its luminance in alpha.
#include "common.glsl"

in vec2 vUV;

uniform sampler2D uPicture;

out vec4 fragment;

vec4 at(vec2 pixels) { return textureLod(uPicture, vUV + pixels / vec2(textureSize(uPicture, 0)), 0.0); }

void main() {
    vec4 here = at(vec2(0.0));
    vec4 corners = vec4(at(vec2(-0.5, -0.5)).a, at(vec2(0.5, -0.5)).a, at(vec2(-0.5, 0.5)).a, at(vec2(0.5, 0.5)).a);
    float low = min(min(min(corners.x, corners.y), min(corners.z, corners.w)), here.a);
    float high = max(max(max(corners.x, corners.y), max(corners.z, corners.w)), here.a);
    vec2 along = normalize(vec2(dot(corners, vec4(1.0, 1.0, -1.0, -1.0)), dot(corners, vec4(-1.0, 1.0, -1.0, 1.0))) + 1e-6);
    vec2 reach = clamp(along / (8.0 * min(abs(along.x), abs(along.y)) + 1e-3), -2.0, 2.0);
    vec4 near = 0.5 * (at(along * 0.5) + at(along * -0.5));
    vec4 far = 0.5 * near + 0.25 * (at(reach * 1.5) + at(reach * -1.5));
    vec4 smoothed = far.a < low || far.a > high ? near : far;
    fragment = mix(here, smoothed, ramp(0.03, 0.07, high - low));
}
