// Places the vertices of an instanced mesh (stream.Instance).
#include "common.glsl"

layout(location = 3) in vec4 aInstance; // position, from the camera or from its batch's origin; w: scale
layout(location = 4) in vec4 aRotation; // the instance's quaternion

uniform mat4 uProjection;
uniform float uRange;     // draw distance in metres
uniform float uScattered; // 1 for foliage, whose instances vary in colour; 0 for props

vec3 rotate(vec3 v) { return v + 2.0 * cross(aRotation.xyz, cross(aRotation.xyz, v) + aRotation.w * v); }

// instanceHash is that of render/foliage.go.
uint instanceHash() {
    uvec4 bits = floatBitsToUint(aRotation) * uvec4(1u, 3u, 5u, 7u);
    return (bits.x ^ bits.y ^ bits.z ^ bits.w) * 0x2c1b3c6du;
}

// randomOf turns a hash into four numbers in 0..1.
vec4 randomOf(uint hash) { return unpackUnorm4x8((hash ^ hash >> 15) * 0x8da6b343u); }

// shrinkingFrom scales an instance to zero at a random distance between a share of a range and its end, so that the end
// shows no line.
float shrinkingFrom(float share, float range, float distance, vec4 random) {
    float end = range * mix(share, 1.0, random.w);
    return smoothRamp(end, 0.85 * end, distance);
}

float shrinking(float range, float distance, vec4 random) { return shrinkingFrom(0.8, range, distance, random); }

// variation multiplies the square root of the colour of an instance's leaves. One plant in 25 is yellower, as if in
// new leaf or withering.
vec3 variation(vec4 random) {
    vec3 hue = 1.0 + (random.y - 0.45) * vec3(0.2, 0.08, 0.0) + linearStep(0.95, 0.97, random.y) * vec3(0.16, 0.04, 0.06);
    return mix(vec3(1.0), mix(0.8, 1.1, random.z) * hue, uScattered);
}
