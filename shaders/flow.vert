// Positions a chunk's flow mesh (stream.FlowVertex).
layout(location = 0) in vec4 aPosition; // w: the shore
layout(location = 1) in vec3 aDirection;
layout(location = 2) in vec3 aCurrent;  // discharge, speed and turbulence

uniform mat4 uProjection;
uniform vec3 uOrigin;

out vec4 vVelocity; // w: turbulence
out vec2 vChannel;  // the shore and the discharge

void main() {
    vVelocity = vec4(aDirection * aCurrent.y, aCurrent.z);
    vChannel = vec2(aPosition.w, aCurrent.x);
    gl_Position = uProjection * vec4(aPosition.xyz + uOrigin, 1.0);
}
