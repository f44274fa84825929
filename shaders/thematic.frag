// A thematic view of the current world: a field's colours or the biomes', with hill shading and the coast. Level ground
// has exactly the legend's colour.
#include "thematic.glsl"

uniform sampler2D uPalette;
uniform vec3 uSeaColor, uLineColor, uPlateColor;
uniform float uSeaOpacity;
uniform int uArrowPixels; // from one arrow to the next

out vec4 fragment;

vec3 classColor(float index) {
    return texelFetch(uPalette, ivec2(clamp(int(floor(index)), 0, textureSize(uPalette, 0).x - 1), 0), 0).rgb;
}

// columnClass returns the Köppen class at a height. internal/thematic/column.go gives the format.
float columnClass(uvec4 column, float height) {
    uint level = uint(clamp(1024.5 + (height - uLapse.x) * uLapse.y, 0.0, 2047.0)), found = 0u;
    for (int k = 0; k < 8; k++) {
        uint entry = column[k / 2] >> (16 * (k % 2)) & 0xffffu;
        found = entry >> 5 <= level ? entry : found;
    }
    return float(found & 31u);
}

vec3 themeColor(Place place) {
#if defined(THEME_biomes) || defined(THEME_none)
    return place.sea && !isCurrentWorld(readSurface()) ? uSeaColor : readGround().tint.rgb;
#else
    Quad quad = quadAt(place.up);
#if defined(THEME_koppen)
    vec4 classes = vec4(columnClass(quad.texels[0], place.height), columnClass(quad.texels[1], place.height),
        columnClass(quad.texels[2], place.height), columnClass(quad.texels[3], place.height));
    return classColor(classes[greatest(votes(classes, quad.weights))]);
#elif defined(THEME_plates)
    vec4 classes = transpose(readings(quad))[0], plates = plateVotes(quad);
    float plate = 2.0 * floor(0.5 * classes[greatest(plates)]);
    vec3 color = classColor(plate + round(dot(mod(classes, 2.0), quad.weights)));
    // The winner's vote falls from 1 to a half over the half texel before a border.
    float texelsPerPixel = place.distance * uPixelAngle * uCurvature / quad.texelAngle / max(abs(dot(place.ray, place.up)), 0.3);
    float width = min(1.7 * texelsPerPixel, 0.49);
    return mix(color, uPlateColor, linearStep(width, 0.5 * width, plates[greatest(plates)] - 0.5));
#else
    return classColor((readings(quad) * quad.weights).x + (place.height - uLapse.x) * uLapse.y);
#endif
#endif
}

#if defined(THEME_plates) || defined(THEME_wind)
// arrowCoverage returns how much of a pixel an arrow covers. Each square of the screen has one, along the field's
// direction at its middle. Alternate rows are staggered.
float arrowCoverage(ivec2 pixel) {
    int row = pixel.y / uArrowPixels, stagger = (1 - row % 2) * (uArrowPixels / 2);
    ivec2 middle = ivec2((pixel.x + stagger) / uArrowPixels, row) * uArrowPixels + uArrowPixels / 2 - ivec2(stagger, 0);
    Place place = placeAt(middle);
    Quad quad = quadAt(place.up);
#ifdef THEME_plates
    vec3 arrow = readings(quad)[greatest(plateVotes(quad))].yzw;
#else
    vec3 arrow = (readings(quad) * quad.weights).yzw;
#endif
    vec3 forward = normalize(cross(uRayUp, uRayRight));
    vec3 onImage = arrow - place.ray * dot(arrow, forward) / dot(place.ray, forward);
    vec2 ahead = normalize(vec2(dot(onImage, normalize(uRayRight)), dot(onImage, normalize(uRayUp))) + 1e-9);

    // Signed distances in pixels, to the shaft and to the head.
    float halfLength = float(uArrowPixels) * mix(0.16, 0.42, saturate(length(arrow)));
    vec2 offset = vec2(pixel - middle);
    float behindTip = halfLength - dot(offset, ahead), across = abs(dot(offset, vec2(-ahead.y, ahead.x)));
    float shaft = max(across - 0.65, max(2.0 - behindTip, behindTip - 2.0 * halfLength));
    float head = max(0.9 * across - 0.45 * behindTip, behindTip - 6.5);
    return place.shown && length(arrow) > 0.01 ? saturate(0.5 - min(shaft, head)) : 0.0;
}
#else
float arrowCoverage(ivec2 pixel) { return 0.0; }
#endif

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    Place place = placeAt(pixel);
    if (!place.shown) discard;
    vec3 lamp = normalize(normalize(uRayUp) * 0.8 - normalize(uRayRight) * 0.5 - place.ray * 0.7);
    vec3 color = themeColor(place) * clamp(1.0 + 0.6 * dot(place.normal - place.up, lamp), 0.45, 1.2);
    color = mix(color, uSeaColor, place.sea ? uSeaOpacity : 0.0);
    float coast = 0.0;
    if (uHasSea) {
        for (int i = 0; i < 4; i++) {
            Place beside = placeAt(pixel + (i < 2 ? ivec2(2 * i - 1, 0) : ivec2(0, 2 * i - 5)));
            coast += float(beside.shown && beside.sea != place.sea);
        }
    }
    fragment = vec4(mix(color, uLineColor, max(min(coast, 2.0) * (place.sea ? 0.45 : 0.25), 0.9 * arrowCoverage(pixel))), 1.0);
}
