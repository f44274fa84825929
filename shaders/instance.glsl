// Places the vertices of an instanced mesh (stream.Instance).
#include "common.glsl"

layout(location = 3) in vec4 aInstance; // position from the batch's origin; w: scale
layout(location = 4) in vec4 aRotation; // the instance's quaternion

uniform mat4 uProjection;
uniform vec4 uBatch;      // the batch's origin, camera-relative; w: its fade-in, 0..1
uniform float uRange;     // draw distance in metres
uniform float uScattered; // 1 for foliage, whose instances vary in colour; 0 for props

vec3 rotate(vec3 v) { return v + 2.0 * cross(aRotation.xyz, cross(aRotation.xyz, v) + aRotation.w * v); }

vec2 instanceRandom() { return fract(aRotation.xy * 913.7 + aRotation.zw * 571.3); }

// place returns the camera-relative position of a point in model space.
vec3 place(vec3 point) {
    vec3 base = aInstance.xyz + uBatch.xyz;
    // Each instance scales to zero at a random distance, so that the end of the range shows no line.
    float end = uRange * mix(0.8, 1.0, instanceRandom().x);
    return base + rotate(point) * (aInstance.w * uBatch.w * smoothRamp(end, 0.85 * end, length(base)));
}

// variation multiplies the square root of the instance's colour. leaf is 1 where the hue varies too.
vec3 variation(float leaf) {
    vec2 random = instanceRandom();
    return mix(vec3(1.0), mix(0.8, 1.04, random.x) * (1.0 + leaf * (random.y - 0.5) * vec3(0.3, 0.06, -0.1)), uScattered);
}
