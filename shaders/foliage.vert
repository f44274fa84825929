// Positions instanced foliage (stream.Instance).
#include "common.glsl"

layout(location = 0) in vec4 aPosition; // model space; w: ambient occlusion by the rest of the plant
layout(location = 1) in vec3 aNormal;
layout(location = 2) in vec4 aColor;    // a is 1 on leaves
layout(location = 3) in vec4 aInstance; // position from the batch's origin; w: scale
layout(location = 4) in vec4 aRotation; // the instance's quaternion

uniform mat4 uProjection;
uniform vec4 uBatch;  // the batch's origin, camera-relative; w: its fade-in, 0..1
uniform float uRange; // draw distance in metres

out vec4 vColor;  // a: ambient occlusion
out vec4 vNormal; // w is 1 on leaves
out vec4 vModel;

vec3 rotate(vec3 v) { return v + 2.0 * cross(aRotation.xyz, cross(aRotation.xyz, v) + aRotation.w * v); }

void main() {
    vec3 base = aInstance.xyz + uBatch.xyz;
    vec2 random = fract(aRotation.xy * 913.7 + aRotation.zw * 571.3);
    // Each instance scales to zero at a random distance, so that the end of the range shows no line.
    float end = uRange * mix(0.8, 1.0, random.x);
    float size = aInstance.w * uBatch.w * smoothRamp(end, 0.85 * end, length(base));
    vec3 variation = mix(0.8, 1.04, random.x) * (1.0 + aColor.a * (random.y - 0.5) * vec3(0.3, 0.06, -0.1));
    vColor = vec4(aColor.rgb * variation, aPosition.w);
    vNormal = vec4(rotate(aNormal), aColor.a);
    vec3 position = base + rotate(aPosition.xyz) * size;
    vModel = vec4(aPosition.xyz + 20.0 * random.xyx, dot(vNormal.xyz, normalize(position)));
    gl_Position = uProjection * vec4(position, 1.0);
}
