#include "common.glsl"

layout(location = 0) in vec4 aPosition; // w is the share of the sky that the rest of the plant leaves open
layout(location = 1) in vec3 aNormal;
layout(location = 2) in vec4 aColor;    // a is 1 on leaves
layout(location = 3) in vec4 aPlace;    // of the instance; w is its scale
layout(location = 4) in vec4 aTurn;     // a quaternion

uniform mat4 uProjection;
uniform vec4 uPlacement; // the batch's origin from the camera, and how far it has faded in
uniform float uRange;

out vec4 vColor;  // a is the openness
out vec4 vNormal; // w is 1 on leaves
out vec4 vCrown;

vec3 turned(vec3 v) { return v + 2.0 * cross(aTurn.xyz, cross(aTurn.xyz, v) + aTurn.w * v); }

void main() {
    vec3 foot = aPlace.xyz + uPlacement.xyz;
    vec2 chance = fract(aTurn.xy * 913.7 + aTurn.zw * 571.3);
    // Each plant grows in at a distance of its own, so that the edge of the range draws no line.
    float end = uRange * mix(0.8, 1.0, chance.x);
    float size = aPlace.w * uPlacement.w * ease(end, 0.85 * end, length(foot));
    vec3 variation = mix(0.8, 1.04, chance.x) * (1.0 + aColor.a * (chance.y - 0.5) * vec3(0.3, 0.06, -0.1));
    vColor = vec4(aColor.rgb * variation, aPosition.w);
    vNormal = vec4(turned(aNormal), aColor.a);
    vec3 position = foot + turned(aPosition.xyz) * size;
    vCrown = vec4(aPosition.xyz + 20.0 * chance.xyx, dot(vNormal.xyz, normalize(position)));
    gl_Position = uProjection * vec4(position, 1.0);
}
