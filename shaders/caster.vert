// A chunk's shape alone, for the shadow maps.
#include "chunk.glsl"

void main() {
    vec3 up;
    gl_Position = uProjection * vec4(chunkVertex(up).xyz, 1.0);
}
