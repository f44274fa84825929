// The reflectance of land: Lambert's diffuse term, and a microfacet specular term with the GGX distribution.
#include "common.glsl"

// Shading holds the inputs of the lighting model at a pixel.
struct Shading {
    vec3 albedo, normal; // the albedo is linear
    float ao;            // ambient occlusion: 1 is unoccluded
    float translucency;  // 0..1; drives wrap lighting and back lighting
    float roughness;     // perceptual, as in glTF: its square is GGX's alpha
    float metalness;
};

// specularColor is the reflectance at normal incidence.
vec3 specularColor(Shading s) { return mix(vec3(0.04), s.albedo, s.metalness); }

// roughFresnel is Schlick's approximation. The facets of rough ground hide each other, so it gains less at a grazing angle.
vec3 roughFresnel(Shading s, float cosine) {
    vec3 head = specularColor(s);
    return mix(head, max(head, vec3(1.0 - s.roughness)), pow5(1.0 - saturate(cosine)));
}

// specularBRDF returns the specular radiance toward the eye for each unit of irradiance from the light. It uses Hammon's
// approximation of the height-correlated Smith visibility. Very rough ground has pores too, which trap light that facets
// would reflect.
vec3 specularBRDF(Shading s, vec3 toEye, vec3 toLight) {
    vec3 halfway = normalize(toEye + toLight + 1e-6);
    float alpha = square(max(s.roughness, 0.12)), lit = saturate(dot(s.normal, toLight)), seen = max(dot(s.normal, toEye), 0.1);
    float spread = mix(1.0, alpha * alpha, square(saturate(dot(s.normal, halfway))));
    return roughFresnel(s, dot(halfway, toEye))
        * (mix(1.0 - 0.8 * alpha * alpha, 1.0, s.metalness) * alpha * alpha / (2.0 * PI * spread * spread * mix(2.0 * lit * seen, lit + seen, alpha)));
}

// skyReflectance returns the share of the sky's radiance that is reflected specularly toward the eye.
vec3 skyReflectance(Shading s, vec3 toEye) {
    return roughFresnel(s, dot(s.normal, toEye)) * (1.0 - 0.6 * s.roughness * s.roughness);
}
