// A chunk's vertex, morphed toward its coarser mesh.
#include "camera.glsl"
#include "world.glsl"

layout(location = 0) in vec4 aPosition; // w is the height
layout(location = 1) in vec4 aNormal;   // w is the openness
layout(location = 2) in vec4 aMorph;    // w is the change of height
layout(location = 3) in vec4 aCoarse;   // w is 1 at the foot of a skirt

uniform mat4 uProjection;
uniform vec3 uOrigin;    // the chunk's, from the camera
uniform vec4 uChunk;     // how far it has morphed, the metres that makes of aMorph, its skirt's depth, and its level

// chunkVertex gives the position from the camera, and the height.
vec4 chunkVertex(out vec3 up) {
    vec4 vertex = aPosition + aMorph * uChunk.y;
    vertex.xyz += uOrigin;
    up = upAt(uEye + vertex.xyz);
    // Neighbours round their shared edge differently. A skirt that flares by part of a pixel closes the pinholes.
    vec3 outward = normalize(aPosition.xyz - up * dot(aPosition.xyz, up) + 1e-9);
    float flare = 0.3 * uPixelAngle * length(vertex.xyz);
    vertex.xyz += (outward * flare - up * (uChunk.z + flare)) * aCoarse.w;
    return vertex;
}
