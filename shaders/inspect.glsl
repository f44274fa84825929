// The views that show data instead of light. Their colours are sRGB. The VIEW_ names are defined by the program.
#include "material.glsl"

uniform int uView;
uniform vec2 uHeightRange;

// distinctColor gives neighbouring numbers very different hues.
vec3 distinctColor(int n) {
    vec3 hue = saturate(abs(fract(float(n) * 0.381966 + 0.3 + vec3(0.0, 2.0, 1.0) / 3.0) * 6.0 - 3.0) - 1.0);
    return mix(vec3(1.0), hue, 0.62) * (0.95 - 0.12 * float(n % 3));
}

// risingColor brightens all the way from violet at 0, through teal and green, to pale yellow at 1.
vec3 risingColor(float t) {
    vec3 color = mix(vec3(0.16, 0.05, 0.33), vec3(0.16, 0.42, 0.56), ramp(0.0, 0.33, t));
    color = mix(color, vec3(0.3, 0.74, 0.44), ramp(0.33, 0.66, t));
    return mix(color, vec3(1.0, 0.96, 0.62), ramp(0.66, 1.0, t));
}

// inspectedColor is a post's colour in the view. The far planet's level is -1.
vec3 inspectedColor(Post post, int level) {
    switch (uView) {
    case VIEW_biomes:
        return mat4x3(distinctColor(post.biomes.x), distinctColor(post.biomes.y), distinctColor(post.biomes.z), distinctColor(post.biomes.w)) * post.weights;
    case VIEW_height: return risingColor(ramp(uHeightRange.x, uHeightRange.y, post.height));
    case VIEW_slope: return risingColor(slopeOf(post.normal, post.up) / 60.0);
    case VIEW_normals: return post.normal * 0.5 + 0.5;
    case VIEW_colors: return post.color.rgb;
    case VIEW_red: return post.color.rrr;
    case VIEW_green: return post.color.ggg;
    case VIEW_blue: return post.color.bbb;
    case VIEW_alpha: return post.color.aaa;
    case VIEW_levels: return level < 0 ? vec3(0.6) : distinctColor(level);
    case VIEW_coverage: return vec3(1.0);
    }
    return vec3(0.3, 0.31, 0.3);
}
