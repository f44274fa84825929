// What the G-buffer's material holds for KIND_MODEL.
#include "brdf.glsl"

struct ModelMaterial {
    vec3 albedo, emission; // linear; an emission of 1 is white on the screen
    float ao, roughness, metalness, translucency;
    float lit; // 0 for KHR_materials_unlit, whose colour is in emission
};

uvec4 packModelMaterial(ModelMaterial m) {
    float peak = max(max(m.emission.r, m.emission.g), max(m.emission.b, 1e-6));
    return uvec4(packUnorm4x8(vec4(sqrt(m.albedo), m.ao)), packUnorm4x8(vec4(m.roughness, m.metalness, m.translucency, m.lit)),
        packUnorm4x8(vec4(sqrt(m.emission / peak), 0.0)), floatBitsToUint(peak));
}

ModelMaterial unpackModelMaterial(uvec4 bits) {
    vec4 color = unpackUnorm4x8(bits.x), finish = unpackUnorm4x8(bits.y), hue = unpackUnorm4x8(bits.z);
    return ModelMaterial(color.rgb * color.rgb, hue.rgb * hue.rgb * uintBitsToFloat(bits.w), color.a, finish.x, finish.y, finish.z, finish.w);
}

// modelShading counts a rough metal as diffuse. That stands in for the light that bounces between its facets, which GGX
// leaves out; and a rough metal is what glTF makes of a material that gives only a colour.
Shading modelShading(ModelMaterial m, vec3 normal) {
    return Shading(m.albedo, normal, m.ao, m.translucency, m.roughness, m.metalness * (1.0 - square(m.roughness)));
}

// withVariation applies an instance's variation to the linear colour of its leaves. Dry ones vary less than green ones.
vec3 withVariation(vec3 color, vec3 variation) {
    return color * mix(vec3(1.0), variation * variation, color.g > 1.1 * color.r ? 1.0 : 0.45);
}
