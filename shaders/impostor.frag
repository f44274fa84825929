// Writes an impostor to the G-buffer, with the distance and normal of the mesh that it stands for.
#include "crown.glsl"
#include "gbufferwrite.glsl"
#include "impostor.glsl"
#include "modelmaterial.glsl"

in vec2 vUV;
in vec3 vPoint;
flat in vec3 vRight, vAbove, vDepth, vTilt;
in vec4 vVariation;

uniform sampler2D uImpostorColor, uImpostorShape;
uniform vec3 uTint;
uniform float uLeafy;

void main() {
    vec4 color = texture(uImpostorColor, vUV), shape = texture(uImpostorShape, vUV);
    if (color.a < 0.5) discard;
    shape.xyz = 2.0 * shape.xyz - 1.0;
    vec3 normal = vRight * shape.x + vAbove * shape.y + cross(vRight, vAbove) * sqrt(saturate(1.0 - dot(shape.xy, shape.xy)));
    vec3 albedo = color.rgb * mix(vec3(1.0), mix(uTint, withVariation(uTint, vVariation.rgb), uLeafy), shape.a);
    ModelMaterial m = ModelMaterial(albedo, vec3(0.0), crownOcclusion(vPoint + vDepth * shape.z), 0.9, 0.0, shape.a * uLeafy, 1.0);
    writeGBuffer(KIND_MODEL, fragmentDistance() - (shape.z - FORWARD) * vVariation.w, NO_HIT, normalize(normal + vTilt), packModelMaterial(m));
}
