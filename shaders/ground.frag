// Writes chunks to the G-buffer.
#include "gbufferwrite.glsl"
#include "material.glsl"

#ifdef FLAT_MATERIAL
flat in uvec4 vMaterial; // for triangles too small for interpolation to show
#else
in vec4 vSoil, vRock, vCover, vWater;
#endif
in vec4 vNormal;
in vec2 vShore;

uniform bool uBackdrop; // marks the fragments as underside, to fill cutouts

#ifdef DATA_VIEW
in vec3 vGrid;

uniform int uView, uCells;

// withGrid draws the triangles' edges, or the posts and the chunks' borders. They fade where they would merge.
vec3 withGrid(vec3 color) {
    vec3 lines = vec3(vGrid.xy, vGrid.x - vGrid.y), widths = max(fwidth(lines), 1e-6);
    vec3 pixels = abs(lines - round(lines)) / widths;
    float fade = mix(0.35, 1.0, linearStep(0.6, 0.2, max(widths.x, widths.y)));
    if (vGrid.z > 0.0) return color;
    if (uView == VIEW_wireframe) {
        return mix(color, vec3(0.95), fade * linearStep(1.0, 0.0, min(pixels.x, min(pixels.y, pixels.z))));
    }
    if (uView == VIEW_posts) {
        vec2 border = min(vGrid.xy, float(uCells) - vGrid.xy) / widths.xy;
        color = mix(color, vec3(1.0), fade * linearStep(1.7, 0.9, length(pixels.xy)));
        return min(border.x, border.y) < 1.0 ? vec3(0.0, 0.25, 1.0) : color;
    }
    return color;
}
#endif

#ifdef ALBEDO_IMAGES
in vec4 vTriplanar;
flat in int vLayer;

uniform sampler2DArray uAlbedoImages;          // each texel is sqrt(colour / the image's mean) / 2
uniform vec4 uAlbedoTransforms[ALBEDO_IMAGES]; // xyz: the camera's offset within a repeat; w: repeats per metre

// triplanarAlbedo samples the albedo image by triplanar mapping, and returns the factor for the soil's colour.
vec3 triplanarAlbedo(vec3 normal) {
    vec4 transform = uAlbedoTransforms[max(vLayer, 0)];
    vec3 p = vTriplanar.xyz * transform.w + transform.xyz;
    vec3 weights = pow(abs(normal), vec3(8.0));
    float layer = float(vLayer);
    vec3 texel = mat3(texture(uAlbedoImages, vec3(p.z, -p.y, layer)).rgb, texture(uAlbedoImages, vec3(p.xz, layer)).rgb,
        texture(uAlbedoImages, vec3(p.x, -p.y, layer)).rgb) * weights / dot(weights, vec3(1.0));
    return vLayer < 0 ? vec3(1.0) : mix(vec3(1.0), 4.0 * texel * texel, vTriplanar.w);
}
#endif

void main() {
#ifdef DISSOLVING
    if (dissolved()) discard;
#endif
    float beach = beachMask(vNormal.w, vShore.x);
#ifdef FLAT_MATERIAL
    uvec4 bits = uvec4(vMaterial.xy, raiseLayerMask(vMaterial.z, beach), vMaterial.w);
#else
    Material material = Material(vSoil, vRock, vec4(vCover.rgb, max(vCover.a, beach)), vWater);
#ifdef DATA_VIEW
    material.soil.rgb = withGrid(material.soil.rgb);
#endif
#ifdef ALBEDO_IMAGES
    material.soil.rgb *= triplanarAlbedo(vNormal.xyz);
#endif
    uvec4 bits = packMaterial(material);
#endif
    // Back faces of skirts, and of slivers flipped by rounding, count as ground; otherwise they show as dark specks.
    bool fromAbove = gl_FrontFacing || vShore.y < 0.15;
    writeGBuffer(fromAbove && !uBackdrop ? KIND_GROUND : KIND_UNDERSIDE, fragmentDistance(),
        fromAbove ? vNormal.w : 1.0, vNormal.xyz, bits);
}
