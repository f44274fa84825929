// Samples the maps of materials: from above or from the side, in a frame that follows the local vertical, with a random
// offset for each hexagonal tile (stochastic tiling). A pixel takes one projection and one tile, with noise on their
// borders. With MAP_BLENDING they blend where a map is large enough on the screen for a seam to show.
#include "camera.glsl"
#include "noise.glsl"
#include "palette.glsl"
#include "smoothsurface.glsl"

uniform sampler2DArray uMaps; // two layers for each set of maps; see render/materialmaps.go
uniform usampler2D uMapSets;  // see render/palette.go

// MapSet is a decoded row of uMapSets.
struct MapSet {
    uvec3 camera;     // its position in repeats, modulo 2^18, with 14 bits of fraction
    float frequency;  // repeats in a metre
    vec3 inverseMean; // of the albedo
    float aspect;     // width over height
    float layer;
    bool plainTiling; // it repeats as it is, without random offsets
    bool bedrock;     // it shows at 8 and 64 times its size too, and its beds run on from tile to tile
};

MapSet mapSet(int row) {
    uvec4 a = texelFetch(uMapSets, ivec2(0, row), 0), b = texelFetch(uMapSets, ivec2(1, row), 0);
    return MapSet(a.xyz, uintBitsToFloat(a.w), uintBitsToFloat(b.xyz), float(int(b.w >> 16)) / 256.0,
        float(int(b.w >> 2 & 0x3fffu)), (b.w & 1u) != 0u, (b.w & 2u) != 0u);
}

// MapFrame is how all maps lie on the ground at a pixel.
struct MapFrame {
    vec3 foot; // the camera-relative point of the smooth surface under the pixel
    float height;
    vec3 up, east, north;
    float rise;        // the cosine of the slope, with noise
    vec3 side;         // the picture's right, seen from the nearest of eight sides
    vec4 nextSide;     // the same for the next nearest; w: its weight
    vec3 minor, major; // the axes of the pixel's footprint, in metres
    float footprint;   // their geometric mean
    float jitter;      // noise that roughens the borders of tiles
};

// mapFrameAt takes noise of unit variance, which roughens the borders between projections.
MapFrame mapFrameAt(vec3 ray, Surface surface, float height, vec3 up, vec4 noise) {
    MapFrame f;
    f.foot = ray * surface.distance - up * height;
    f.height = height;
    f.up = up;
    f.jitter = noise.z;

    // The horizontal axes must not move with the camera or from one pixel to the next. They are those of the nearest of 26
    // directions, which stretches a map by an eighth at most. Noise moves their borders by a few metres, or a seam would
    // run straight round the planet.
    float border = 0.414 + clamp((2.0 + 8.0 * surface.distance * uPixelAngle) * uCurvature * noise.w, -0.02, 0.02);
    vec3 size = abs(up), pole = sign(up) * step(border * max(size.x, max(size.y, size.z)), size);
    f.east = pole.xz == vec2(0.0) ? vec3(1.0, 0.0, 0.0) : normalize(vec3(pole.z, 0.0, -pole.x));
    f.north = cross(normalize(pole), f.east);

    float rise = dot(surface.normal, up);
    vec3 outward = surface.normal - up * rise;
    vec2 facing = vec2(dot(outward, f.east), dot(outward, f.north));
    facing = normalize(facing + 0.05 * noise.x * vec2(-facing.y, facing.x) + 1e-9);
    vec2 nearest = normalize(sign(facing) * step(0.3827, abs(facing))), turned = vec2(-nearest.y, nearest.x);
    float sine = dot(facing, turned);
    vec2 next = sqrt(0.5) * (nearest + (sine < 0.0 ? -turned : turned));
    f.rise = abs(rise) + 0.015 * noise.y;
    f.side = f.north * nearest.x - f.east * nearest.y;
    f.nextSide = vec4(f.north * next.x - f.east * next.y, 0.5 * linearStep(0.32, 0.3827, abs(sine)));

    float pixel = surface.distance * uPixelAngle, cosine = max(abs(dot(ray, surface.normal)), 0.03);
    vec3 across = normalize(cross(ray, surface.normal) + 1e-6 * f.east);
    f.minor = across * pixel;
    f.major = cross(surface.normal, across) * (pixel / cosine);
    f.footprint = pixel * inversesqrt(cosine);
    return f;
}

// mapVisibility falls from 1 to 0 as a repeat, 2^octave metres wide, shrinks from twelve pixels to three. The maps then
// give way to their means.
vec4 mapVisibility(vec4 octave, float footprint) { return clamp(0.5 * (octave - log2(footprint)) - 0.8, 0.0, 1.0); }

// Texel is a sample of a set of maps, as differences from their means.
struct Texel {
    vec4 color;    // rgb: the albedo over its mean, less 1; a: the height, in deviations
    vec3 tilt;     // to add to the normal
    vec2 finish;   // the roughness, and the occlusion over its mean
};

const Texel MEAN_TEXEL = Texel(vec4(0.0), vec3(0.0), vec2(0.0));

// Projection is a planar mapping: texture coordinates, and the directions of the picture's right and up.
struct Projection {
    vec2 uv;
    vec3 right, top;
    bool fromSide;
};

float powerOfTwo(int n) { return intBitsToFloat(127 + n << 23); }

// project returns the projection from above (0), the side (1) or the next side (2), of maps enlarged 2^zoom times.
// Its axes are rounded to sixteenths, so that the camera's part of the coordinates is exact in integers, modulo 256
// repeats: nothing jitters on a planet of any size.
Projection project(MapFrame f, MapSet set, int which, int zoom) {
    float shrink = powerOfTwo(-zoom);
    vec3 right = round(16.0 * (which == 0 ? f.east : which == 1 ? f.side : f.nextSide.xyz)), top = round(16.0 * f.north);
    uvec3 a = uvec3(ivec3(right)) * set.camera, b = uvec3(ivec3(top)) * set.camera;
    vec2 camera = vec2(ivec2(uvec2(a.x + a.y + a.z, b.x + b.y + b.z) >> zoom & 0x3ffffffu)) / 262144.0;
    vec2 uv = camera + vec2(dot(f.foot, right), dot(f.foot, top)) * (set.frequency * shrink / 16.0);
    return which == 0 ? Projection(uv, right / 16.0, top / 16.0, false)
        : Projection(vec2(uv.x, f.height * set.frequency * shrink), right / 16.0, f.up, true);
}

// sampleTile samples the maps with the offset of the tile about a corner of the triangular grid.
Texel sampleTile(MapFrame f, MapSet set, Projection p, float frequency, vec2 corner) {
    // The grid repeats after 96 corners, which divides the period of the coordinates.
    vec2 offset = random3(mixHash(mixHash(hashCell(ivec3(corner - 96.0 * floor((corner + 0.5) / 96.0), 0)) + 1u))).xy;
    offset *= set.plainTiling ? vec2(0.0) : vec2(1.0, set.bedrock && p.fromSide ? 0.0 : 1.0);
    vec2 scale = vec2(1.0, -set.aspect), uv = p.uv * scale + offset;
#ifdef ANISOTROPIC
    mat3x2 toUV = transpose(mat2x3(p.right * scale.x, p.top * scale.y)) * (frequency * exp2(-uMapSharpening));
    vec4 a = textureGrad(uMaps, vec3(uv, set.layer), toUV * f.minor, toUV * f.major);
    vec4 b = textureGrad(uMaps, vec3(uv, set.layer + 1.0), toUV * f.minor, toUV * f.major);
#else
    float level = log2(f.footprint * frequency * float(textureSize(uMaps, 0).x)) - uMapSharpening;
#ifndef MAP_BLENDING
    level = round(level + 0.2 * f.jitter); // a software renderer then reads one level, not two
#endif
    vec4 a = textureLod(uMaps, vec3(uv, set.layer), level), b = textureLod(uMaps, vec3(uv, set.layer + 1.0), level);
#endif
    b = b * (255.0 / 127.0) - 128.0 / 127.0;
    vec2 slope = b.xy * inversesqrt(max(1.0 - dot(b.xy, b.xy), 0.1));
    return Texel(vec4(a.rgb * a.rgb * set.inverseMean - 1.0, (a.a * 255.0 - 128.0) / 40.0), p.right * slope.x + p.top * slope.y, b.zw);
}

// popGreatest zeroes the greatest component of a vector, and returns its index and value. It zeroes NaNs too, which a
// software renderer has in the pixels that it masks out: a loop must end for those as well.
int popGreatest(inout vec3 v, out float value) {
    v = mix(vec3(0.0), v, greaterThan(v, vec3(0.0)));
    value = max(v.x, max(v.y, v.z));
    int index = v.x == value ? 0 : v.y == value ? 1 : 2;
    v = mix(v, vec3(0.0), equal(ivec3(index), ivec3(0, 1, 2)));
    return index;
}

// tilesAt returns the weights of the three corners round some texture coordinates, and the corners.
vec3 tilesAt(vec2 uv, out mat3x2 corners) {
    vec2 grid = 0.75 * vec2(uv.x - 0.5 * uv.y, uv.y), cell = floor(grid), at = grid - cell;
    float upper = step(1.0, at.x + at.y);
    corners = mat3x2(cell + upper, cell + vec2(1.0, 0.0), cell + vec2(0.0, 1.0));
    return vec3(abs(1.0 - at.x - at.y), mix(at, 1.0 - at.yx, upper));
}

// narrowed keeps the weights that are within a width of the greatest, and makes them sum to 1.
vec3 narrowed(vec3 weights, float width) {
    weights = max(weights - (0.9999 - width) * max(weights.x, max(weights.y, weights.z)), 0.0);
    return weights / dot(weights, vec3(1.0));
}

// sampleScale samples a set of maps enlarged 2^zoom times. blend, 0..1, widens the borders of projections and tiles.
Texel sampleScale(MapFrame f, MapSet set, int zoom, float blend) {
    // Bedrock is seen from the side from 30°, so that its beds are level wherever it is likely to lie.
    float steep = set.bedrock ? linearStep(0.885, 0.845, f.rise) : linearStep(0.735, 0.68, f.rise);
    float frequency = set.frequency * powerOfTwo(-zoom), weight, tileWeight;
    mat3x2 corners;
#ifdef MAP_BLENDING
    // The blend is rescaled to keep the variance of one sample (Heitz and Neyret), or it would look washed out.
    vec3 projections = narrowed(vec3(1.0 - steep, steep * (1.0 - f.nextSide.w), steep * f.nextSide.w), 0.9 * blend);
    Texel total = MEAN_TEXEL;
    float squares = 0.0;
    do {
        Projection p = project(f, set, popGreatest(projections, weight), zoom);
        vec3 tiles = narrowed(tilesAt(p.uv + 0.04 * f.jitter, corners), 0.3 * blend);
        tiles = set.plainTiling ? vec3(1.0, 0.0, 0.0) : tiles;
        do {
            int tile = popGreatest(tiles, tileWeight);
            Texel t = sampleTile(f, set, p, frequency, tile == 0 ? corners[0] : tile == 1 ? corners[1] : corners[2]);
            float share = weight * tileWeight;
            total = Texel(total.color + t.color * share, total.tilt + t.tilt * share, total.finish + t.finish * share);
            squares += share * share;
        } while (any(greaterThan(tiles, vec3(0.0))));
    } while (any(greaterThan(projections, vec3(0.0))));
    float gain = inversesqrt(squares);
    return Texel(total.color * gain, total.tilt * gain, total.finish * gain);
#else
    Projection p = project(f, set, int(steep > 0.5), zoom);
    vec3 tiles = tilesAt(p.uv + 0.04 * f.jitter, corners);
    int tile = popGreatest(tiles, tileWeight);
    return sampleTile(f, set, p, frequency, tile == 0 ? corners[0] : tile == 1 ? corners[1] : corners[2]);
#endif
}

// sampleMaps samples a set of maps. Bedrock has two scales at a time: as one shrinks away, the one after the next fades in.
// deviation is that of the height, which falls to 0 as the maps fade.
Texel sampleMaps(MapFrame f, int row, out float deviation) {
    MapSet set = mapSet(row);
    float octave = -log2(set.frequency), pixels = octave - log2(f.footprint); // log2 of the pixels across a repeat
    vec3 strengths = mapVisibility(octave + vec4(0.0, 3.0, 6.0, 0.0), f.footprint).xyz;
#ifdef MAP_BLENDING
    vec3 enlarged = vec3(linearStep(4.5, 5.75, pixels), 0.8 * linearStep(7.5, 6.0, pixels), 0.8 * linearStep(4.5, 3.25, pixels));
#else // one at a time, with a ragged border between them
    vec2 reached = step(pixels + 0.35 * f.jitter, vec2(5.0, 2.2));
    vec3 enlarged = vec3(1.0 - reached.x, reached.x - reached.y, reached.y);
#endif
    enlarged.yz *= mix(0.25, 1.0, linearStep(0.94, 0.8, f.rise)); // on gentle ground, enlarged joints look like paving
    strengths *= set.bedrock ? enlarged : vec3(1.0, 0.0, 0.0);
    deviation = length(strengths);
    Texel total = MEAN_TEXEL;
    do {
        float strength;
        int scale = popGreatest(strengths, strength);
        Texel t = sampleScale(f, set, 3 * scale, scale == 0 ? linearStep(7.0, 8.0, pixels) : 0.0);
        total.color.rgb = (total.color.rgb + 1.0) * max(1.0 + t.color.rgb * strength, 0.05) - 1.0;
        total.color.a += t.color.a * strength;
        total.tilt += t.tilt * strength;
        total.finish += t.finish * strength;
#ifdef MAP_BLENDING
    } while (any(greaterThan(strengths, vec3(0.0))));
#else
    } while (false);
#endif
    return total;
}
