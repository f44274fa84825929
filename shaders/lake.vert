// Positions the water mesh of a chunk.
#include "placement.glsl"

layout(location = 0) in vec3 aPosition;

uniform mat4 uProjection;

void main() { gl_Position = uProjection * vec4(aPosition + uOrigin, 1.0); }
