// Writes foliage to the G-buffer.
#include "gbufferwrite.glsl"
#include "noise.glsl"

in vec4 vColor;
in vec4 vNormal;
in vec4 vModel; // xyz: model-space position, offset per instance; w: the cosine between normal and view ray

uniform float uPixelAngle;
uniform float uLeafSize; // metres in model space; 0 turns the leaf detail off

void main() {
    vec3 color = vColor.rgb, normal = vNormal.xyz;
    float distance = fragmentDistance(), ao = vColor.a;
#ifdef LEAVES
    // Crowns are solid meshes. Noise at the scale of leaves cuts into their silhouette and perturbs their shading.
    float leafy = vNormal.w * linearStep(0.5, 2.0, uLeafSize / (distance * uPixelAngle));
    vec3 steps = skew(vModel.xyz / max(uLeafSize, 1e-3));
    vec4 leaf = simplex(ivec3(0), steps, 6), spray = simplex(ivec3(0), steps, 8);
    float spread = leaf.w + 0.7 * spray.w;
    if (leafy * (0.75 - 1.3 * abs(vModel.w)) > max(spread + 0.42, 0.0)) discard;
    normal = normalize(normal - leafy * (0.2 * leaf.xyz + 0.2 * spray.xyz));
    color *= 1.0 + leafy * 0.2 * spread;
    ao *= 1.0 - leafy * 0.6 * linearStep(0.0, -0.5, spread);
#endif
    Ground ground = Ground(vec4(color, ao), vec4(0.15, 0.3, 0.35, vNormal.w), vec4(0.0), NO_CELL);
    writeGBuffer(KIND_FOLIAGE, distance, NO_HIT, normal, packGround(ground));
}
