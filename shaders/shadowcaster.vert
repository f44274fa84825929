// Positions a chunk's vertices for the depth-only shadow pass.
#include "chunk.glsl"

void main() {
    vec3 up;
    gl_Position = uProjection * vec4(chunkVertex(up).xyz, 1.0);
}
