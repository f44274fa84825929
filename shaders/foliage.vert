// Positions the instances of a mesh that has only vertex colours.
#include "instance.glsl"

layout(location = 0) in vec4 aPosition; // model space; w: ambient occlusion by the rest of the plant
layout(location = 1) in vec3 aNormal;
layout(location = 2) in vec4 aColor;    // a is 1 on leaves

out vec4 vColor;  // a: ambient occlusion
out vec4 vNormal; // w is 1 on leaves
out vec4 vModel;

void main() {
    vec3 position = place(aPosition.xyz);
    vColor = vec4(aColor.rgb * variation(aColor.a), aPosition.w);
    vNormal = vec4(rotate(aNormal), aColor.a);
    vModel = vec4(aPosition.xyz + 20.0 * instanceRandom().xyx, dot(vNormal.xyz, normalize(position)));
    gl_Position = uProjection * vec4(position, 1.0);
}
