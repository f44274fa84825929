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
uniform vec4 uSunPlane[2]; // from a camera-relative position to metres across the sun's direction
uniform float uThin;
uniform float uLeafy;      // 1 for a plant

out vec4 vColor;
out vec4 vNormal;    // w: ambient occlusion
out vec3 vVariation; // multiplies the colour of leaves
out vec2 vBaseUV;
out vec2 vSunPlane;
out vec3 vPosition; // camera-relative
flat out float vClearance; // metres from the camera within which its leaves fade out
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
    // Plants that are lower than a person's eyes hide nothing.
    float height = uCrown.y * scale;
    vClearance = uLeafy * linearStep(1.2, 1.9, height) * min(1.8 + 0.5 * height, 4.0);
    const float TALLEST_SHRUB = 3.5; // metres. Its stems go with its leaves
    if (uThin == 0.0 && height < TALLEST_SHRUB && length(aInstance.xyz + rotate(vec3(0.0, 0.5 * height, 0.0))) < vClearance) scale = 0.0;
    vec4 position = vec4(aInstance.xyz + rotate(aPosition) * scale, 1.0);
    vPosition = position.xyz;
    vSunPlane = position * mat2x4(uSunPlane[0], uSunPlane[1]);
    gl_Position = uProjection * position;
}
