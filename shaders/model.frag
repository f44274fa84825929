// Writes a part of a model to the G-buffer, with glTF's metallic-roughness material.
#include "camera.glsl"
#include "gbufferwrite.glsl"
#include "modelcolor.glsl"
#include "modelmaterial.glsl"
#include "palette.glsl"

in vec4 vNormal;
in vec3 vVariation;
in vec3 vPosition;
flat in float vClearance;

uniform vec4 uFinish;   // roughness, metalness, the normal map's scale, the occlusion map's strength
uniform vec4 uEmission; // w is 1 if the material is unlit
uniform float uThin;    // 1 for a two-sided cutout, which is taken for leaves
uniform float uScattered;
uniform float uBuiltIn; // 1 for a built-in mesh: only its cutouts are leaves, and their normals hold for both sides

#ifdef MAPS
in vec4 vTangent;
in vec2 vMapUV[4];

uniform sampler2D uMetallicRoughnessMap, uNormalMap, uOcclusionMap, uEmissiveMap; // white where the part has none
#endif

// bumped tilts a normal by the gradient of a height in metres, which it takes from screen-space derivatives.
vec3 bumped(vec3 normal, float height) {
    vec3 alongX = cross(dFdy(vPosition), normal), alongY = cross(normal, dFdx(vPosition));
    float area = dot(dFdx(vPosition), alongX);
    vec3 gradient = (dFdx(height) * alongX + dFdy(height) * alongY) * (sign(area) / max(abs(area), 1e-14));
    return normalize(normal - gradient * inversesqrt(1.0 + dot(gradient, gradient)));
}

void main() {
    vec4 color = baseColor();
    vec3 normal = normalize(vNormal.xyz + 1e-9);
    ModelMaterial m = ModelMaterial(color.rgb, uEmission.rgb, vNormal.w, uFinish.x, uFinish.y, 0.0, 1.0 - uEmission.w);
#if defined(TEXTURED) && !defined(CUTOUT)
    // Built-in bark and stone have no normal maps. Their textures are dark in the furrows.
    normal = bumped(normal, 0.07 * uBuiltIn * sqrt(color.g / (vColor.g + 1e-6)));
#endif
#if defined(TEXTURED) && defined(CUTOUT)
    // Each built-in leaf has a hue of its own, which also serves to tilt it.
    float warmth = uBuiltIn * clamp(2.5 * (color.r * vColor.b / (color.b * vColor.r + 1e-6) - 1.0), -0.8, 0.8);
    normal = normalize(normal + warmth * normalize(cross(normal, vec3(0.6, 0.48, 0.64)) + 1e-6));
#endif
#ifdef MAPS
    vec3 finish = texture(uMetallicRoughnessMap, vMapUV[0]).rgb;
    m.roughness *= finish.g;
    m.metalness *= finish.b;
    vec3 bump = (2.0 * texture(uNormalMap, vMapUV[1]).xyz - 1.0) * vec3(uFinish.zz, 1.0);
    normal = normalize(mat3(vTangent.xyz, cross(normal, vTangent.xyz) * vTangent.w, normal) * bump + 1e-3 * normal);
    m.ao *= mix(1.0, texture(uOcclusionMap, vMapUV[2]).r, uFinish.w);
    m.emission *= texture(uEmissiveMap, vMapUV[3]).rgb;
#endif
    // Leaves at the lens would hide the view, so they dissolve.
    float dither = fract(gradientNoise(gl_FragCoord.xy) + uSampleOffset);
    alphaTest(fragmentDistance() < uThin * vClearance * mix(0.88, 1.0, dither) ? 0.0 : color.a);

    // glTF does not say what is a leaf. Of foliage, what is green or thin is taken for one.
    float leaf = max(uScattered * (1.0 - uBuiltIn) * greenness(sqrt(color.rgb)), uThin);
    m.albedo = mix(m.albedo, withVariation(m.albedo, vVariation), leaf);
    m.translucency = leaf;
    m.emission = mix(m.emission, color.rgb, uEmission.w);
    writeGBuffer(KIND_MODEL, fragmentDistance(), NO_HIT, gl_FrontFacing || uBuiltIn > 0.0 ? normal : -normal, packModelMaterial(m));
}
