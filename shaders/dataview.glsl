// The colour maps of the data views (every view but lit), in sRGB. The renderer defines the VIEW_ constants.
#include "material.glsl"

uniform int uView;
uniform vec2 uHeightRange;
uniform sampler2D uBiomeColors;

vec3 biomeColor(int biome) { return texelFetch(uBiomeColors, ivec2(min(biome, uLastBiome), 0), 0).rgb; }

// categoricalColor returns a colour for an index. Hues step by the golden angle, so consecutive indices differ most.
vec3 categoricalColor(int n) {
    vec3 hue = saturate(abs(fract(float(n) * 0.381966 + 0.3 + vec3(0.0, 2.0, 1.0) / 3.0) * 6.0 - 3.0) - 1.0);
    return mix(vec3(1.0), hue, 0.62) * (0.95 - 0.12 * float(n % 3));
}

// sequentialColor maps 0..1 to a viridis-like ramp: violet, teal, green, pale yellow.
vec3 sequentialColor(float t) {
    vec3 color = mix(vec3(0.16, 0.05, 0.33), vec3(0.16, 0.42, 0.56), linearStep(0.0, 0.33, t));
    color = mix(color, vec3(0.3, 0.74, 0.44), linearStep(0.33, 0.66, t));
    return mix(color, vec3(1.0, 0.96, 0.62), linearStep(0.66, 1.0, t));
}

// dataViewColor is a post's colour in the view. The far planet's level is -1.
vec3 dataViewColor(Post post, int level) {
    switch (uView) {
    case VIEW_biomes:
        return mat4x3(biomeColor(post.biomes.x), biomeColor(post.biomes.y), biomeColor(post.biomes.z),
            biomeColor(post.biomes.w)) * post.weights;
    case VIEW_height: return sequentialColor(linearStep(uHeightRange.x, uHeightRange.y, post.height));
    case VIEW_slope: return sequentialColor(slopeOf(post.normal, post.up) / 60.0);
    case VIEW_normals: return post.normal * 0.5 + 0.5;
    case VIEW_colors: return post.color.rgb;
    case VIEW_red: return post.color.rrr;
    case VIEW_green: return post.color.ggg;
    case VIEW_blue: return post.color.bbb;
    case VIEW_alpha: return post.color.aaa;
    case VIEW_levels: return level < 0 ? vec3(0.6) : categoricalColor(level);
    case VIEW_flow: case VIEW_plates: case VIEW_temperature: case VIEW_rain: case VIEW_wind: case VIEW_koppen:
        return vec3(0.62, 0.61, 0.58);
    case VIEW_coverage: case VIEW_materials: return vec3(1.0);
    }
    return vec3(0.3, 0.31, 0.3);
}
