// Positions a chunk's vertex, and blends the looks of its biomes.
#include "canopy.glsl"
#include "chunk.glsl"
#include "material.glsl"
#include "relief.glsl"
#ifdef DATA_VIEW
#include "dataview.glsl"
#endif

layout(location = 4) in vec4 aBiomes;
layout(location = 5) in vec4 aWeights;
layout(location = 6) in vec4 aColor;
layout(location = 7) in vec4 aGrid; // the column and row among the posts; z: the floodplain; w: the clearing

uniform float uDatum; // sea level, or on a dry world a height below all ground

#ifdef FLAT_MATERIAL
flat out uvec3 vGround;
#else
out vec4 vTint, vWater, vCanopy;
#endif
out vec4 vNormal; // w: height above sea level
out vec3 vGrid;   // in cells; z is the cosine between the normal and the line of sight
#ifdef NORMAL_MAPS
out vec4 vUp; // w: the exponent of relief.glsl
#endif
#ifdef DATA_VIEW
out float vOnRim; // 1 on the rim of a hole, whose vertices are no posts
#endif

void main() {
    vec3 up;
    vec4 vertex = chunkVertex(up);
    // The parent's normal has 8 bits. A change within their rounding is left out, or relief.glsl would magnify it.
    vec3 change = aParent.xyz - aNormal.xyz;
    vec3 normal = normalize(aNormal.xyz + uNormalMorph * (change - clamp(change, -0.01, 0.01)));
    Post post = Post(ivec4(aBiomes), aWeights, aColor, vertex.w, aNormal.w, normal, up);
    Ground ground = blendBiomes(post, canopyDistance(vertex.xyz, up), aGrid.z, aGrid.w);
#ifdef DATA_VIEW
    ground.tint.rgb = dataViewColor(post, int(uChunk.w));
    vOnRim = float(gl_VertexID >= (uCells + 1) * (uCells + 5));
#endif
#ifdef FLAT_MATERIAL
    vGround = packGround(ground).xyz;
#else
    vTint = ground.tint;
    vWater = ground.water;
    vCanopy = ground.canopy;
#endif
    float exponent = reliefExponent(length(vertex.xyz)) * linearStep(0.0, 2.0, vertex.w - uDatum); // surf needs the bed's true slope
#ifdef NORMAL_MAPS
    vUp = vec4(up, exponent);
    vNormal = vec4(normal, vertex.w - uDatum);
#else
    vNormal = vec4(reliefNormal(normal, up, exponent), vertex.w - uDatum);
#endif
    vGrid = vec3(aGrid.xy, dot(normal, normalize(vertex.xyz)));
    gl_Position = uProjection * vec4(vertex.xyz, 1.0);
}
