#include "deposit.glsl"
#include "material.glsl"

#ifdef SPECKS
flat in uvec4 vCoat; // of a triangle too small for blending to show
#else
in vec4 vSoil, vRock, vCover, vWater;
#endif
in vec4 vNormal;
in vec2 vShore;

uniform bool uBackdrop; // the dark that shows in a cutout when nothing else does

#ifdef INSPECT
in vec2 vGrid;

uniform int uView, uCells;

// withGrid draws the triangles' edges, or the posts and the chunks' borders. They fade where they would merge.
vec3 withGrid(vec3 color) {
    vec3 lines = vec3(vGrid, vGrid.x - vGrid.y), widths = max(fwidth(lines), 1e-6);
    vec3 pixels = abs(lines - round(lines)) / widths;
    float room = mix(0.35, 1.0, ramp(0.6, 0.2, max(widths.x, widths.y)));
    if (uView == VIEW_wireframe) {
        return mix(color, vec3(0.95), room * ramp(1.0, 0.0, min(pixels.x, min(pixels.y, pixels.z))));
    }
    if (uView == VIEW_posts) {
        vec2 border = min(vGrid, float(uCells) - vGrid) / widths.xy;
        color = mix(color, vec3(1.0), room * ramp(1.7, 0.9, length(pixels.xy)));
        return min(border.x, border.y) < 1.0 ? vec3(0.0, 0.25, 1.0) : color;
    }
    return color;
}
#endif

#ifdef ALBEDO_IMAGES
in vec4 vTextured;
flat in int vLayer;

uniform sampler2DArray uAlbedoImages;        // each texel is half the root of its ratio to the mean
uniform vec4 uAlbedoPlacing[ALBEDO_IMAGES]; // the camera's place in a repeat, and the repeats in a metre

// albedoRatio lays the image along the three axes, and blends them by the normal.
vec3 albedoRatio(vec3 normal) {
    vec4 placing = uAlbedoPlacing[max(vLayer, 0)];
    vec3 p = vTextured.xyz * placing.w + placing.xyz;
    vec3 weights = pow(abs(normal), vec3(8.0));
    float layer = float(vLayer);
    vec3 texel = mat3(texture(uAlbedoImages, vec3(p.z, -p.y, layer)).rgb, texture(uAlbedoImages, vec3(p.xz, layer)).rgb,
        texture(uAlbedoImages, vec3(p.x, -p.y, layer)).rgb) * weights / dot(weights, vec3(1.0));
    return vLayer < 0 ? vec3(1.0) : mix(vec3(1.0), 4.0 * texel * texel, vTextured.w);
}
#endif

void main() {
#ifdef DISSOLVING
    if (dissolved()) discard;
#endif
    float beach = beachField(vNormal.w, vShore.x);
#ifdef SPECKS
    uvec4 bits = uvec4(vCoat.xy, raisedField(vCoat.z, beach), vCoat.w);
#else
    Coat coat = Coat(vSoil, vRock, vec4(vCover.rgb, max(vCover.a, beach)), vWater);
#ifdef INSPECT
    coat.soil.rgb = withGrid(coat.soil.rgb);
#endif
#ifdef ALBEDO_IMAGES
    coat.soil.rgb *= albedoRatio(vNormal.xyz);
#endif
    uvec4 bits = packCoat(coat);
#endif
    // The backs of skirts, and slivers that rounding has turned over, would speckle the ground with underside.
    bool fromAbove = gl_FrontFacing || vShore.y < 0.15;
    deposit(fromAbove && !uBackdrop ? KIND_GROUND : KIND_UNDERSIDE, fragmentDistance(), fromAbove ? vNormal.w : 1.0, vNormal.xyz, bits);
}
