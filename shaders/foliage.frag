#include "deposit.glsl"
#include "noise.glsl"

in vec4 vColor;
in vec4 vNormal;
in vec4 vCrown; // the position in the model, and how squarely the surface faces the camera

uniform float uPixelAngle;
uniform float uLeafSize; // in the model's metres; 0 leaves it whole

void main() {
    vec3 color = vColor.rgb, normal = vNormal.xyz;
    float distance = fragmentDistance(), openness = vColor.a;
#ifdef LEAVES
    // A crown is a solid lump. Sprays of leaves fray its outline, and catch the light each in its own way.
    float leafy = vNormal.w * ramp(0.5, 2.0, uLeafSize / (distance * uPixelAngle));
    vec3 steps = skew(vCrown.xyz / max(uLeafSize, 1e-3));
    vec4 leaf = simplex(ivec3(0), steps, 6), spray = simplex(ivec3(0), steps, 8);
    float spread = leaf.w + 0.7 * spray.w;
    if (leafy * (0.75 - 1.3 * abs(vCrown.w)) > max(spread + 0.42, 0.0)) discard;
    normal = normalize(normal - leafy * (0.2 * leaf.xyz + 0.2 * spray.xyz));
    color *= 1.0 + leafy * 0.2 * spread;
    openness *= 1.0 - leafy * 0.6 * ramp(0.0, -0.5, spread);
#endif
    Coat coat = Coat(vec4(color, openness), vec4(color, -1.0), vec4(color, -1.0), vec4(0.15, 0.3, 0.35, vNormal.w));
    deposit(KIND_FOLIAGE, distance, FAR, normal, packCoat(coat));
}
