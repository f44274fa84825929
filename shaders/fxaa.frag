// Anti-aliasing after Lottes's FXAA: finds the direction of an edge from four luminance samples and blurs along it.
// uSource is the tone-mapped image, with its luminance in alpha.
#include "common.glsl"

in vec2 vUV;

uniform sampler2D uSource;

out vec4 fragment;

vec4 sampleOffset(vec2 pixels) { return textureLod(uSource, vUV + pixels / vec2(textureSize(uSource, 0)), 0.0); }

void main() {
    vec4 here = sampleOffset(vec2(0.0));
    vec4 corners = vec4(sampleOffset(vec2(-0.5, -0.5)).a, sampleOffset(vec2(0.5, -0.5)).a,
        sampleOffset(vec2(-0.5, 0.5)).a, sampleOffset(vec2(0.5, 0.5)).a);
    float low = min(min(min(corners.x, corners.y), min(corners.z, corners.w)), here.a);
    float high = max(max(max(corners.x, corners.y), max(corners.z, corners.w)), here.a);
    vec2 edgeDirection = normalize(vec2(dot(corners, vec4(1.0, 1.0, -1.0, -1.0)),
        dot(corners, vec4(-1.0, 1.0, -1.0, 1.0))) + 1e-6);
    vec2 longStep = clamp(edgeDirection / (8.0 * min(abs(edgeDirection.x), abs(edgeDirection.y)) + 1e-3), -2.0, 2.0);
    vec4 near = 0.5 * (sampleOffset(edgeDirection * 0.5) + sampleOffset(edgeDirection * -0.5));
    vec4 far = 0.5 * near + 0.25 * (sampleOffset(longStep * 1.5) + sampleOffset(longStep * -1.5));
    vec4 smoothed = far.a < low || far.a > high ? near : far;
    fragment = mix(here, smoothed, linearStep(0.03, 0.07, high - low));
}
