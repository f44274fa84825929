// Positions the water mesh of a chunk. uOrigin is the chunk's origin, camera-relative.
layout(location = 0) in vec3 aPosition;

uniform mat4 uProjection;
uniform vec3 uOrigin;

void main() { gl_Position = uProjection * vec4(aPosition + uOrigin, 1.0); }
