// Positions a chunk's vertex (stream.Vertex): geomorphing toward the parent LOD, and skirts.
#include "camera.glsl"
#include "placement.glsl"
#include "smoothsurface.glsl"

layout(location = 0) in vec4 aPosition; // metres from the chunk's origin; w: height
layout(location = 1) in vec4 aNormal;   // w: ambient occlusion
layout(location = 2) in vec4 aMorph;    // offset to the parent's surface; w: change of height
layout(location = 3) in vec4 aParent;   // the parent's normal; w: 1 on a skirt's lower vertices, else 0

uniform mat4 uProjection;

// chunkVertex returns the camera-relative position (xyz) and the height (w), and sets up to the local vertical.
vec4 chunkVertex(out vec3 up) {
    vec4 vertex = aPosition + aMorph * uChunk.y;
    vertex.xyz += uOrigin;
    up = upAt(uCamera + vertex.xyz);
    // Neighbours round their shared edge differently. Flaring the skirt outward by 0.3 pixels closes the pinholes.
    vec3 outward = normalize(aPosition.xyz - up * dot(aPosition.xyz, up) + 1e-9);
    float flare = 0.3 * uPixelAngle * length(vertex.xyz);
    vertex.xyz += (outward * flare - up * (uChunk.z + flare)) * aParent.w;
    return vertex;
}
