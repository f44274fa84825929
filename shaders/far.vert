// Positions the far planet's proxy mesh between its raised (uSink = 0) and sunk (uSink = 1) shapes.
layout(location = 0) in vec3 aPosition;
layout(location = 1) in vec3 aSunk;

uniform mat4 uProjection;
uniform vec3 uCenter; // of the world, camera-relative
uniform float uSink;

out vec3 vPosition;

void main() {
    vPosition = mix(aPosition, aSunk, uSink) + uCenter;
    gl_Position = uProjection * vec4(vPosition, 1.0);
}
