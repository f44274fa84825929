// Positions a chunk's vertex, and blends the materials of its biomes.
#include "chunk.glsl"
#include "material.glsl"
#include "relief.glsl"
#ifdef DATA_VIEW
#include "dataview.glsl"
#endif

layout(location = 4) in vec4 aBiomes;
layout(location = 5) in vec4 aWeights;
layout(location = 6) in vec4 aColor;
layout(location = 7) in float aFloodplain;

uniform int uCells;

#ifdef FLAT_MATERIAL
flat out uvec4 vMaterial;
#else
out vec4 vSoil, vRock, vCover, vWater;
#endif
out vec4 vNormal; // w: height above sea level
out vec2 vShore;  // x is the beach's height, and y the cosine between the normal and the line of sight
#ifdef DATA_VIEW
out vec3 vGrid; // in cells; z is 1 on the rim of a hole, whose vertices are no posts
#endif
#ifdef ALBEDO_IMAGES
out vec4 vTriplanar; // camera-relative position; w: the albedo image's weight
flat out int vLayer;
#endif

void main() {
    vec3 up;
    vec4 vertex = chunkVertex(up);
    vec3 normal = normalize(mix(aNormal.xyz, aParent.xyz, uChunk.x));
    Post post = Post(ivec4(aBiomes), aWeights, aColor, vertex.w, aNormal.w, normal, up);
    Material material = blendMaterials(post, length(vertex.xyz), vShore.x);
#ifdef DRAINED
    vShore.x *= 1.0 - aFloodplain;
#endif
#ifdef DATA_VIEW
    material.soil.rgb = dataViewColor(post, int(uChunk.w));
    vGrid.xy = aParent.w > 0.5 ? vec2(0.0) : vec2(gl_VertexID % (uCells + 1), gl_VertexID / (uCells + 1));
    vGrid.z = float(gl_VertexID >= (uCells + 1) * (uCells + 5));
#endif
#ifdef ALBEDO_IMAGES
    vLayer = albedoLayer(post);
    vTriplanar = vec4(vertex.xyz, albedoWeight(post) * (1.0 - material.water.a));
#endif
#ifdef FLAT_MATERIAL
    vMaterial = packMaterial(material);
#else
    vSoil = material.soil;
    vRock = material.rock;
    vCover = material.cover;
    vWater = material.water;
#endif
    vNormal = vec4(reliefNormal(normal, up, length(vertex.xyz)), vertex.w - uDatum);
    vShore.y = dot(normal, normalize(vertex.xyz));
    gl_Position = uProjection * vec4(vertex.xyz, 1.0);
}
