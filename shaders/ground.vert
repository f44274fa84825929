#include "chunk.glsl"
#include "material.glsl"
#ifdef INSPECT
#include "inspect.glsl"
#endif

layout(location = 4) in vec4 aBiomes;
layout(location = 5) in vec4 aWeights;
layout(location = 6) in vec4 aColor;

uniform int uCells;

#ifdef SPECKS
flat out uvec4 vCoat;
#else
out vec4 vSoil, vRock, vCover, vWater;
#endif
out vec4 vNormal; // w is the freeboard
out vec2 vShore;  // x is the beach's height, and y the cosine between the normal and the line of sight
#ifdef INSPECT
out vec2 vGrid;
#endif
#ifdef ALBEDO_IMAGES
out vec4 vTextured; // the position, and the image's share
flat out int vLayer;
#endif

void main() {
    vec3 up;
    vec4 vertex = chunkVertex(up);
    vec3 normal = normalize(mix(aNormal.xyz, aCoarse.xyz, uChunk.x));
    Post post = Post(ivec4(aBiomes), aWeights, aColor, vertex.w, aNormal.w, normal, up);
    Coat coat = coatOf(post, length(vertex.xyz), vShore.x);
#ifdef INSPECT
    coat.soil.rgb = inspectedColor(post, int(uChunk.w));
    vGrid = aCoarse.w > 0.5 ? vec2(0.0) : vec2(gl_VertexID % (uCells + 1), gl_VertexID / (uCells + 1));
#endif
#ifdef ALBEDO_IMAGES
    vLayer = albedoLayer(post);
    vTextured = vec4(vertex.xyz, texturedShare(post) * (1.0 - coat.water.a));
#endif
#ifdef SPECKS
    vCoat = packCoat(coat);
#else
    vSoil = coat.soil;
    vRock = coat.rock;
    vCover = coat.cover;
    vWater = coat.water;
#endif
    vNormal = vec4(normal, vertex.w - uDatum);
    vShore.y = dot(normal, normalize(vertex.xyz));
    gl_Position = uProjection * vec4(vertex.xyz, 1.0);
}
