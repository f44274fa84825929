layout(location = 0) in vec3 aPosition;
layout(location = 1) in vec3 aSunk;

uniform mat4 uProjection;
uniform vec3 uCentre; // of the world, from the camera
uniform float uSink;

out vec3 vPosition;

void main() {
    vPosition = mix(aPosition, aSunk, uSink) + uCentre;
    gl_Position = uProjection * vec4(vPosition, 1.0);
}
