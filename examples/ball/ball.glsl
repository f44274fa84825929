// The game's six programs, which feed planetview.glsl. terrain.cpp puts that file in place of the #include, and defines
// VERTEX or FRAGMENT and one of GROUND, LAKE, RIBBON, FAR, MODEL and SKY.

uniform sampler2DArray uAlbedos, uNormals;
uniform sampler2D uBiomes;
#define PV_ALBEDO(material, uv, dx, dy) textureGrad(uAlbedos, vec3(uv, material), dx, dy).rgb
#define PV_NORMAL(material, uv, dx, dy) (2.0 * textureGrad(uNormals, vec3(uv, material), dx, dy).rg - 1.0)
#define PV_BIOME(biome, column) texelFetch(uBiomes, ivec2(column, biome), 0)
#include "planetview.glsl"

uniform PvWorld uWorld;
uniform bool uVertexTint;
uniform float uTreeRange, uRiverSpacing, uPixelAngle;
uniform vec3 uOrigin; // less the camera
uniform vec3 uDraw;   // a chunk's morph, morph_scale and skirt; 0, 0 and the far planet's sink; or a model's range and fade

#ifdef VERTEX
#define VARYING out
#else
#define VARYING in
#endif
VARYING vec4 vPosition; // less the camera; w is the ground's height, a lake's depth or a ribbon's opacity
VARYING vec4 vNormal, vColor, vCanopy, vLayers[2];
VARYING vec3 vLocal, vWater;

#ifdef VERTEX
layout(location = 0) in vec4 aPosition;
layout(location = 1) in vec4 aNormal;
layout(location = 2) in vec4 aColor;
#ifdef GROUND
layout(location = 3) in vec4 aMorph;
layout(location = 4) in vec4 aCoarseNormal;
layout(location = 5) in vec4 aBiomes;
layout(location = 6) in vec4 aBiomeWeights;
layout(location = 7) in vec4 aLayers[4];
#else
layout(location = 3) in vec2 aUV;
layout(location = 11) in vec4 aPlacement[3]; // one for each instance: a pv_placement or a pv_ribbon
#endif

void main() {
#if defined(GROUND)
    vPosition = pvChunkVertex(uWorld, uOrigin, uDraw, aPosition.xyz, aPosition.w, aMorph, aCoarseNormal);
    vNormal = vec4(normalize(mix(aNormal.xyz, aCoarseNormal.xyz, uDraw.x)), aNormal.w);
    vLocal = aPosition.xyz + aMorph.xyz * uDraw.x * uDraw.y;
    vColor = aColor;
    for (int i = 0; i < 2; i++) vLayers[i] = mix(aLayers[i], aLayers[i + 2], uDraw.x);
    vec3 up = pvUp(uWorld, uWorld.camera + vPosition.xyz);
    PvBiomes biomes = pvBlendBiomes(ivec4(255.0 * aBiomes + 0.5), aBiomeWeights, vPosition.w, vNormal.xyz, up);
    vWater = biomes.water;
    vCanopy = biomes.canopy;
#elif defined(LAKE)
    vPosition = aPosition + vec4(uOrigin, 0.0);
#elif defined(RIBBON)
    vec3 from = uOrigin + aPlacement[0].xyz, to = uOrigin + vec3(aPlacement[0].w, aPlacement[1].xy);
    vec3 rise = pvUp(uWorld, uWorld.camera + from) * uDraw.x;
    vPosition = pvRibbonVertex(uWorld, from + rise * aPlacement[1].z, to + rise * aPlacement[1].w, vec3(aPlacement[2].xw, uRiverSpacing),
        aPosition.xy, uPixelAngle);
    vLocal = mix(from, to, aPosition.x);
#elif defined(FAR)
    vPosition = vec4(uOrigin + mix(aPosition.xyz, aNormal.xyz, uDraw.z), 0.0);
    vLocal = vec3(aUV, 0.0);
#elif defined(MODEL)
    vec3 foot = uOrigin + aPlacement[0].xyz;
    float scale = aPlacement[0].w * uDraw.y * pvRamp(uDraw.x, 0.8 * uDraw.x, length(foot));
    vPosition = vec4(foot + pvRotate(aPlacement[1], aPosition.xyz * scale), 0.0);
    vNormal = vec4(pvRotate(aPlacement[1], aNormal.xyz), 1.0);
    vColor = vec4(pow(aColor.rgb, vec3(2.2)), aColor.a);
    vLocal = vec3(aUV, 0.0);
#else
    vPosition = aPosition;
#endif
    gl_Position = gl_ModelViewProjectionMatrix * vec4(vPosition.xyz, 1.0);
    gl_Position.z = gl_Position.w - 0.1; // a near plane, and no far one
}
#else
uniform PvLayer uLayers[8];
uniform sampler2D uFarHeights, uFarNormals, uFarAlbedos, uFarColors, uFarBiomes, uFarWeights, uBaseColor;
uniform vec4 uBaseFactor;
uniform float uAlphaCutoff;

vec3 groundRadiance(vec3 albedo, vec3 color, PvBiomes biomes, vec4 normal, float depth, vec3 ray, vec3 up) {
    albedo = pvGroundAlbedo(albedo, uVertexTint ? color : PV_WHITE, biomes.canopy, length(vPosition.xyz), uTreeRange);
    vec3 through, water = pvWater(uWorld, biomes.water, max(depth, 0.0), ray, up, through);
    return water + through * pvLit(uWorld, albedo, normal.xyz, up, normal.w);
}

void main() {
    float distance = length(vPosition.xyz), sea = uWorld.hasSea ? uWorld.seaLevel : -1e9;
    vec3 ray = vPosition.xyz / distance, up = pvUp(uWorld, uWorld.camera + vPosition.xyz);
    vec4 radiance = vec4(0.0, 0.0, 0.0, 1.0);
#if defined(GROUND)
    PvSurface surface = PvSurface(PV_BLACK, PV_BLACK, 0.0);
    vec3 normal = normalize(vNormal.xyz), dx = dFdx(vLocal), dy = dFdy(vLocal);
    for (int i = 0; i < 8; i++) pvAddLayer(surface, uLayers[i], vLayers[i / 4][i % 4], vLocal, dx, dy, normal);
    normal = normalize(normal + surface.tilt / surface.weight);
    radiance.rgb = groundRadiance(surface.albedo / surface.weight, vColor.rgb, PvBiomes(vWater, vCanopy), vec4(normal, vNormal.w),
        sea - vPosition.w, ray, up);
#elif defined(LAKE)
    vec3 through, water = pvWater(uWorld, uWorld.waterColor, max(8.0 * vPosition.w, 0.0), ray, up, through); // it carries silt
    radiance = vec4(water / max(1.0 - through.g, 1e-3), 1.0 - through.g);
#elif defined(RIBBON)
    vec3 through;
    if (vPosition.w < 0.01) discard;
    radiance = vec4(pvWater(uWorld, uWorld.waterColor, 30.0, ray, up, through), 0.85 * vPosition.w);
    distance = length(vLocal); // for the air: the quad lies nearer than the river
#elif defined(FAR)
    vec2 at = vLocal.xy, heights = texture(uFarHeights, at).rg;
    vec4 normal = texture(uFarNormals, at);
    if (normal.w < 0.5) discard;
    ivec2 texel = ivec2(at * vec2(textureSize(uFarBiomes, 0)));
    ivec4 indices = ivec4(255.0 * texelFetch(uFarBiomes, texel, 0) + 0.5);
    PvBiomes biomes = pvBlendBiomes(indices, texelFetch(uFarWeights, texel, 0), heights.x, normalize(normal.xyz), up);
    radiance.rgb = groundRadiance(texture(uFarAlbedos, at).rgb, texture(uFarColors, at).rgb, biomes, vec4(normalize(normal.xyz), 1.0),
        max(sea - heights.x, heights.y), ray, up);
#elif defined(MODEL)
    vec4 color = texture(uBaseColor, vLocal.xy) * uBaseFactor * vColor;
    // Mipmaps average a leaf's alpha away, so it rises with each level.
    float level = max(log2(length(fwidth(vLocal.xy) * vec2(textureSize(uBaseColor, 0))) + 1e-6), 0.0);
    if (color.a * (1.0 + 0.3 * level) < uAlphaCutoff) discard;
    radiance.rgb = pvLit(uWorld, color.rgb, normalize(normalize(vNormal.xyz) + 0.5 * up), up, 0.9);
#else
    distance = 1e18;
#endif
    gl_FragColor = vec4(pvDisplay(pvThroughAir(uWorld, radiance.rgb, ray, distance)), radiance.a);
#ifdef RIBBON
    distance = length(vPosition.xyz);
#endif
    gl_FragDepth = log2(1.0 + distance) / 61.0; // logarithmic depth serves a pebble and a planet alike
}
#endif
