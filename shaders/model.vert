// Positions the instances of a part of a model (terrain.ModelPart). With TEXTURED it has a base colour map, and with MAPS
// the other four too.
#include "crown.glsl"
#include "instance.glsl"

layout(location = 0) in vec3 aPosition;
layout(location = 1) in vec3 aNormal;
layout(location = 2) in vec4 aColor;    // the square root of the vertex's own colour, and its alpha
layout(location = 5) in vec4 aTangent;
layout(location = 6) in vec2 aTexCoords[5]; // in the order of ModelMaterial.Maps

uniform vec4 uBaseColor;

out vec4 vColor;
out vec4 vNormal;    // w: ambient occlusion
out vec3 vVariation; // multiplies the colour of leaves
out vec2 vBaseUV;
#ifdef MAPS
out vec4 vTangent;
out vec2 vMapUV[4];
#endif

void main() {
    vec4 random = randomOf(instanceHash());
    vColor = uBaseColor * vec4(aColor.rgb * aColor.rgb, aColor.a);
    vNormal = vec4(rotate(aNormal), mix(1.0, crownOcclusion(aPosition), uScattered));
    vVariation = variation(random);
    vBaseUV = aTexCoords[0];
#ifdef MAPS
    vTangent = vec4(rotate(aTangent.xyz), aTangent.w);
    for (int i = 0; i < 4; i++) vMapUV[i] = aTexCoords[i + 1];
#endif
    float scale = aInstance.w * shrinking(uRange, length(aInstance.xyz), random);
    gl_Position = uProjection * vec4(aInstance.xyz + rotate(aPosition) * scale, 1.0);
}
