// Positions a chunk's flow mesh (stream.FlowVertex).
#include "placement.glsl"

layout(location = 0) in vec4 aPosition; // w: the shore
layout(location = 1) in vec4 aCourse;   // the share, and the direction
layout(location = 2) in vec3 aCurrent;  // discharge, speed and turbulence

uniform mat4 uProjection;

out vec4 vVelocity; // w: turbulence
out vec3 vChannel;  // the shore, the share and the discharge

void main() {
    vVelocity = vec4(aCourse.yzw * aCurrent.y, aCurrent.z);
    vChannel = vec3(aPosition.w, aCourse.x, aCurrent.x);
    gl_Position = uProjection * vec4(aPosition.xyz + uOrigin, 1.0);
}
