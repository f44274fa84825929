// The reference shading of what a pv_streamer gives: ground, water, distant trees and air. It is a forward shader that comes
// close to the editor's picture, without its shadows, clouds, waves or procedural grain. Take all of it, or only the
// functions that your engine lacks.
//
// It declares no input, output or uniform, and compiles as GLSL 3.30, as GLSL ES 3.00, and as HLSL with PV_HLSL defined.
// Colours are linear, lengths are metres, and directions are unit vectors in the planet's space. Before it, define:
//
//   PV_ALBEDO(material, uv, dx, dy)  a vec3: a material's albedo map in linear light, or white, with explicit derivatives
//   PV_NORMAL(material, uv, dx, dy)  a vec2: the red and green of its normal map, from -1 to 1, or 0
//   PV_BIOME(biome, column)          a vec4 of a pv_biome_look: column 0 has water_color and tree_slope,
//                                    1 canopy_color and canopy_cover, and 2 tree_line

#ifdef PV_HLSL
#define vec2 float2
#define vec3 float3
#define vec4 float4
#define ivec4 int4
#define mix lerp
#endif

#define PV_PI 3.14159265
#define PV_BLACK vec3(0.0, 0.0, 0.0)
#define PV_WHITE vec3(1.0, 1.0, 1.0)

// PvWorld is a pv_planet and its pv_look, with the camera and the sun.
struct PvWorld {
    int shape;       // PV_SPHERE, PV_RING or PV_FLAT
    bool outside;
    float radius;
    bool hasSea;
    float seaLevel;  // 0 without a sea
    float air, haze;
    vec3 airColor, waterColor;
    vec3 camera;     // its position. Only verticals and the air depend on it, so a float is precise enough
    vec3 sun;        // toward it
};

float pvRamp(float from, float to, float x) { return clamp((x - from) / (to - from), 0.0, 1.0); }

// ---- Vertices ----

vec3 pvUp(PvWorld w, vec3 position) {
    if (w.shape == 2) return vec3(0.0, 1.0, 0.0);
    if (w.shape == 0) return normalize(position);
    return normalize(vec3(position.x, 0.0, position.z)) * (w.outside ? 1.0 : -1.0);
}

float pvHeight(PvWorld w, vec3 position) {
    if (w.shape == 2) return position.y;
    if (w.shape == 0) return length(position) - w.radius;
    return (length(position.xz) - w.radius) * (w.outside ? 1.0 : -1.0);
}

// pvChunkVertex returns where to draw a pv_vertex, relative to the camera, and in w the height of its ground. origin is the
// draw's less the camera, and draw holds its morph, morph_scale and skirt. Ground under the ocean is lifted to the surface,
// so that one pass draws both.
vec4 pvChunkVertex(PvWorld w, vec3 origin, vec3 draw, vec3 position, float height, vec4 morph, vec4 coarseNormal) {
    vec4 vertex = vec4(position, height) + morph * (draw.x * draw.y);
    vec3 up = pvUp(w, w.camera + origin + vertex.xyz);
    float depth = w.hasSea ? max(w.seaLevel - vertex.w, 0.0) : 0.0;
    // Neighbours round their shared edge differently, so a skirt also flares by a fraction of a pixel.
    float flare = 0.0005 * length(origin + vertex.xyz);
    vec3 skirt = normalize(position - up * dot(position, up) + 1e-9 * PV_WHITE) * flare - up * (draw.z + flare);
    return vec4(origin + vertex.xyz + up * depth + skirt * coarseNormal.w, vertex.w);
}

// pvRibbonVertex returns a corner of a quad that faces the camera and shows a pv_ribbon, relative to the camera, and in w its
// opacity. from and to are its ends, less the camera and raised by their morphs. size holds its width, its max_river_spacing
// and the draw's river_spacing; corner's x and y are each 0 or 1; and pixelAngle is in radians. The quad lies toward the
// camera by a few posts, so that a coarse mesh does not hide it, but a hill does.
vec4 pvRibbonVertex(PvWorld w, vec3 from, vec3 to, vec3 size, vec2 corner, float pixelAngle) {
    vec3 end = mix(from, to, corner.x);
    float distance = length(end), pixel = distance * pixelAngle, rank = log2(size.y / max(size.z, 0.5 * pixel));
    vec3 up = pvUp(w, w.camera + end), across = normalize(cross(to - from, end) + 1e-9 * PV_WHITE);
    float seen = size.x * length(cross(across, up)); // foreshortened
    float width = max(seen, pixel * mix(0.8, 1.6, pvRamp(0.5, 3.0, rank)));
    float opacity = pvRamp(0.0, 0.8, rank) * max(seen / width, sqrt(abs(dot(end, up)) / distance)); // or lines pile up at the horizon
    // One beside the camera belongs to a mesh that is about to be replaced.
    opacity *= pvRamp(1.0, 2.0, length(0.5 * (from + to)) / (length(to - from) + size.x));
    end += across * (corner.y - 0.5) * width;
    return vec4(end * max(1.0 - (2.0 * size.z + size.x + 3.0 * pixel) / distance, 0.5), opacity);
}

// pvRotate turns a model's position or normal by a pv_placement's rotation.
vec3 pvRotate(vec4 rotation, vec3 v) { return v + 2.0 * cross(rotation.xyz, cross(rotation.xyz, v) + rotation.w * v); }

// PvBiomes is what a vertex's biomes add to its materials. Unlike their indices, it can be interpolated.
struct PvBiomes {
    vec3 water;
    vec4 canopy; // a is the share of the ground under trees, by which rgb is multiplied already
};

PvBiomes pvBlendBiomes(ivec4 biomes, vec4 weights, float height, vec3 normal, vec3 up) {
    float slope = degrees(acos(clamp(dot(normal, up), -1.0, 1.0)));
    PvBiomes blend;
    blend.water = PV_BLACK;
    blend.canopy = vec4(PV_BLACK, 0.0);
    for (int i = 0; i < 4; i++) {
        vec4 water = PV_BIOME(biomes[i], 0), canopy = PV_BIOME(biomes[i], 1), limits = PV_BIOME(biomes[i], 2);
        float trees = canopy.a * pvRamp(0.0, 5.0, min(height - limits.x, limits.y - height)) * pvRamp(4.0, -4.0, slope - water.a);
        blend.water += weights[i] * water.rgb;
        blend.canopy += weights[i] * trees * vec4(canopy.rgb, 1.0);
    }
    return blend;
}

// ---- Materials ----

// PvLayer is the pv_material of one of a mesh's layers.
struct PvLayer {
    int material;
    vec3 tint, mean;
    float size;
    vec3 offset; // the draw's origin modulo 8 sizes, worked out in double precision
};

// PvSurface sums the layers of a pixel. Start with all of it 0.
struct PvSurface {
    vec3 albedo, tilt;
    float weight;
};

// pvAddLayer adds a layer by triplanar mapping. position is the pixel's, relative to the draw's origin, with its derivatives.
void pvAddLayer(inout PvSurface surface, PvLayer layer, float weight, vec3 position, vec3 dx, vec3 dy, vec3 normal) {
    if (weight < 0.004) return;
    vec3 planes = normal * normal * normal * normal;
    planes = max(planes - 0.1 * max(planes.x, max(planes.y, planes.z)), 0.0);
    planes /= planes.x + planes.y + planes.z;
    vec3 p = (position + layer.offset) / layer.size, fine = PV_BLACK, broad = PV_BLACK, tilt = PV_BLACK;
    dx /= layer.size;
    dy /= layer.size;
    for (int axis = 0; axis < 3; axis++) {
        if (planes[axis] == 0.0) continue;
        vec3 u = axis == 0 ? vec3(0.0, 0.0, 1.0) : vec3(1.0, 0.0, 0.0), v = axis == 1 ? vec3(0.0, 0.0, 1.0) : vec3(0.0, -1.0, 0.0);
        vec2 at = vec2(dot(p, u), dot(p, v)), atX = vec2(dot(dx, u), dot(dx, v)), atY = vec2(dot(dy, u), dot(dy, v));
        vec2 bump = PV_NORMAL(layer.material, at, atX, atY);
        fine += planes[axis] * PV_ALBEDO(layer.material, at, atX, atY);
        broad += planes[axis] * PV_ALBEDO(layer.material, at / 8.0, atX / 8.0, atY / 8.0);
        tilt += planes[axis] * (u * bump.x - v * bump.y);
    }
    // The same map at eight times the size hides the repeats, and roughens the borders between layers.
    float tone = dot(broad * layer.tint, PV_WHITE) / max(dot(layer.mean, PV_WHITE), 1e-4);
    weight *= weight * tone;
    surface.albedo += weight * fine * layer.tint * mix(1.0, tone, 0.6);
    surface.tilt += weight * tilt;
    surface.weight += weight;
}

// pvGroundAlbedo tints an albedo by the vertex colour, which is white without vertex_tint, and lays the canopy over it where
// the trees' instances end, at treeRange.
vec3 pvGroundAlbedo(vec3 albedo, vec3 color, vec4 canopy, float distance, float treeRange) {
    canopy *= smoothstep(0.55 * treeRange, 0.9 * treeRange, distance);
    albedo = (albedo * (1.0 - canopy.a) + canopy.rgb) * color * color;
    return mix(albedo, PV_WHITE * dot(albedo, vec3(0.21, 0.72, 0.07)), 0.12); // the sheen of leaves and grains greys it a little
}

// ---- Light and air ----

// The air has Earth's optical depths on a planet of any size. The sun's irradiance above it is 1.
vec3 pvRayleigh(PvWorld w) { return 0.265 * w.air * w.airColor; }
float pvMie(PvWorld w) { return 0.013 * w.air * w.haze; }

// pvScaleHeight is large from inside, so that the sky is blue above the peaks, and small from orbit, for a thin limb.
float pvScaleHeight(PvWorld w, out float inSpace) {
    float size = w.radius / 6000.0, inside = 800.0 * min(size, pow(size, 0.36));
    inSpace = smoothstep(0.9 * inside, 5.5 * inside, pvHeight(w, w.camera) - w.seaLevel);
    return mix(inside, min(85.0 * min(size, pow(size, 0.76)), inside), inSpace);
}

// pvSunlight takes the sine of the sun's elevation, and the share of the air that lies overhead.
vec3 pvSunlight(PvWorld w, float sine, float overhead) {
    float airMass = overhead / (max(sine, 0.0) + 0.04 * exp(-10.0 * max(sine, 0.0)));
    return exp(-(1.1 * pvRayleigh(w) + pvMie(w)) * airMass) * smoothstep(-0.04, 0.01, sine);
}

vec3 pvSkylight(PvWorld w, float sine) {
    vec3 scattered = 1.0 - exp(-1.5 * (pvRayleigh(w) + pvMie(w)));
    return 0.7 * mix(scattered, PV_WHITE * scattered.g, 0.2) * smoothstep(-0.2, 0.6, sine) + vec3(0.012, 0.018, 0.034);
}

// pvLit returns the radiance of a matt surface. ao is the visible share of the sky.
vec3 pvLit(PvWorld w, vec3 albedo, vec3 normal, vec3 up, float ao) {
    float sine = dot(up, w.sun), skyward = 0.5 + 0.5 * dot(normal, up);
    vec3 sun = pvSunlight(w, sine, 1.0), bounce = sun * max(sine + 0.1, 0.0) * vec3(0.2, 0.19, 0.14);
    vec3 ambient = pvSkylight(w, sine) * mix(0.25, 1.0, skyward) + bounce * (1.1 - skyward);
    return (albedo * sun * max(dot(normal, w.sun), 0.0) * mix(0.6, 1.0, ao) + (albedo + 0.04) * ambient * ao) / PV_PI;
}

// pvWater returns the radiance of water of some depth, to which the bed's adds, times through. tint is the biomes'.
vec3 pvWater(PvWorld w, vec3 tint, float depth, vec3 ray, vec3 up, out vec3 through) {
    tint = max(mix(tint, w.waterColor, pvRamp(60.0, 400.0, depth)), 1e-3);
    vec3 hue = tint / max(tint.r, max(tint.g, tint.b)), passed = exp((0.24 * log(hue) - 0.077) * depth);
    vec3 body = pvLit(w, 0.5 * tint * mix(PV_WHITE, sqrt(hue), 0.9), up, up, 1.0) * (1.0 - passed);
    float sine = dot(up, w.sun), fresnel = 0.02 + 0.5 * pow(1.0 - min(abs(dot(ray, up)), 1.0), 5.0), wet = pvRamp(0.0, 0.1, depth);
    vec3 glint = pvSunlight(w, sine, 1.0) * 0.07 * pow(max(dot(reflect(ray, up), w.sun), 0.0), 40.0);
    through = mix(PV_WHITE, 0.65 * passed * (1.0 - fresnel), wet);
    return wet * (mix(body, 0.7 * pvSkylight(w, sine), fresnel) + glint);
}

// pvThroughAir returns a radiance as the camera sees it from a distance along a ray, by single scattering. For the sky,
// give it black at a distance of 1e18.
vec3 pvThroughAir(PvWorld w, vec3 radiance, vec3 ray, float distance) {
    const int STEPS = 8;
    float inSpace, scale = pvScaleHeight(w, inSpace), from = 0.0, to = min(distance, 12.0 * scale);
    if (w.shape == 0) {
        float top = w.radius + w.seaLevel + 7.0 * scale, middle = -dot(w.camera, ray), miss = length(w.camera + ray * middle);
        float halfChord = sqrt(max((top - miss) * (top + miss), 0.0));
        from = max(middle - halfChord, 0.0);
        to = max(min(middle + halfChord, distance), from);
    }
    // Before the ground the air is thinned, as the editor thins it, and the sky is brightened for multiple scattering.
    bool isSky = distance >= 1e18;
    float thinning = 0.3 + 0.4 * (1.0 - inSpace) * pvRamp(0.0, 3.5 * scale, distance), cosine = dot(ray, w.sun);
    if (isSky) { // a small planet's horizon gets as much air as a large one's
        float sunk = w.shape == 0 ? w.radius / max(length(w.camera), w.radius) : 1.0;
        float overHorizon = max(dot(ray, pvUp(w, w.camera)) + sqrt(1.0 - sunk * sunk), 0.0);
        thinning = mix(1.0, max(sqrt(400.0 * scale / w.radius), 1.0), (1.0 - inSpace) * exp(-5.5 * overHorizon));
    }
    float airPhase = 0.0597 * (1.0 + cosine * cosine), hazePhase = 0.0383 / pow(1.518 - 1.44 * cosine, 1.5);
    vec3 scattered = PV_BLACK, through = PV_WHITE;
    for (int i = 0; i < STEPS; i++) {
        // From inside the air, the steps are shortest near the camera.
        float t = (float(i) + 0.5) / float(STEPS), stride = (to - from) * mix(2.0 * t, 1.0, inSpace) / float(STEPS);
        vec3 position = w.camera + ray * (from + (to - from) * mix(t * t, t, inSpace));
        float density = exp(-max(pvHeight(w, position) - w.seaLevel, 0.0) / scale), mass = thinning * stride / scale;
        vec3 air = pvRayleigh(w) * density * mass;
        float haze = 4.0 * pvMie(w) * pow(density, 4.0) * mass, sine = dot(pvUp(w, position), w.sun);
        vec3 depth = air + haze + 1e-7, passed = exp(-depth);
        vec3 source = pvSunlight(w, sine, density) * (air * airPhase + haze * hazePhase)
            + (1.0 - inSpace) * pvSkylight(w, sine) * (air + haze) * 0.08;
        scattered += through * source * (1.0 - passed) / depth;
        through *= passed;
    }
    return radiance * through + scattered * mix(1.3, 2.1, isSky ? 1.0 : 1.0 - through.b);
}

// pvDisplay exposes a radiance for daylight, and returns it tone-mapped and in sRGB. Leave it out if your engine does that.
vec3 pvDisplay(vec3 radiance) {
    vec3 light = 4.7 * max(radiance, 1e-6);
    vec3 curved = light * (2.2 * light + 0.38) / (light * (2.1 * light + 1.17) + 0.27);
    vec3 hueKept = light * max(curved.r, max(curved.g, curved.b)) / max(light.r, max(light.g, light.b));
    vec3 color = min(mix(hueKept, curved, 0.55), 1.0);
    return min(12.92 * color, max(1.055 * pow(color, PV_WHITE / 2.4) - 0.055, 0.04));
}
