// Resolves the materials of a pixel of ground into the inputs of the lighting model.
// With MAPS, some material of the planet has maps.
#include "borders.glsl"
#include "brdf.glsl"
#include "cover.glsl"
#include "landformcolor.glsl"
#ifdef MAPS
#include "maps.glsl"
#endif

// BORDER_WIDTH is that of raggedShares where maps show. Within it their heights decide. It is narrower where only
// one layer's maps are sampled, since the others are plain there.
#ifdef MAP_BLENDING
const float BORDER_WIDTH = 0.9;
#else
const float BORDER_WIDTH = 0.5;
#endif

// Layers is a mixture as one pixel shows it.
struct Layers {
    vec4 shares;
    mat4x3 colors; // linear
    vec3 tilt;     // to add to the normal
    float roughness, ao;
};

#ifdef MAPS
// applyMaps samples the maps of the layers that show, and blends those by height. Without MAP_BLENDING only the layer
// with the greatest share is sampled, and the others keep their means, of height too.
void applyMaps(inout Layers layers, ivec4 keys, MapFrame frame) {
    ivec4 rows = mapsOf(keys);
    vec4 heights = vec4(0.0), deviations = vec4(0.0), roughness = vec4(0.0), ao = vec4(0.0);
    mat4x3 tilts = mat4x3(0.0);
    vec4 pending = layers.shares * vec4(greaterThan(rows, ivec4(0)));
    float most = max(max(pending.x, pending.y), max(pending.z, pending.w));
    do {
        int i = pending.x == most ? 0 : pending.y == most ? 1 : pending.z == most ? 2 : 3;
        vec4 chosen = vec4(equal(ivec4(i), ivec4(0, 1, 2, 3))) * float(most > 0.0);
        float deviation;
        Texel t = sampleMaps(frame, int(dot(chosen, vec4(rows))), deviation);
        layers.colors += matrixCompMult(layers.colors, outerProduct(t.color.rgb, chosen));
        tilts += outerProduct(t.tilt, chosen);
        heights += chosen * t.color.a;
        deviations += chosen * deviation;
        roughness += chosen * t.finish.x;
        ao += chosen * t.finish.y;
        pending *= 1.0 - chosen;
        most = max(max(pending.x, pending.y), max(pending.z, pending.w));
#ifdef MAP_BLENDING
    } while (most > 0.03);
#else
    } while (false);
#endif
    vec4 relief = reliefOf(keys);
    layers.shares = heightBlend(layers.shares, heights * relief, 0.9 * relief * deviations);
    layers.tilt = tilts * layers.shares;
    layers.roughness = dot(roughness, layers.shares);
    layers.ao = 1.0 + dot(ao, layers.shares);
}
#endif

Shading shadeGround(Surface surface, vec3 ray, float height, vec3 up, float footprint, Landform landform) {
    Ground ground = readGround();
    Mixture mixture = mixtureAt(surface, ground);
#ifdef MAPS
    float mapped = dot(mixture.weights, vec4(greaterThan(mapsOf(mixture.keys), ivec4(0))));
#else
    const float mapped = 0.0;
#endif

    // The ground's noise is stretched to twice its height, which gives cliffs vertical grooves. Maps replace its finest
    // octaves, except on rock, whose texels are centimetres wide.
    float finest = 0.25 * mapped * (1.0 - dot(mixture.weights, isGrain(mixture, GRAIN_ROCK)));
    DetailNoise detail = detailNoiseAt(ray * surface.distance - up * (0.5 * height), footprint, finest);
    detail.rockBump.xyz -= up * (0.4 * dot(detail.rockBump.xyz, up));

    float near = mapped * linearStep(0.5, 0.05, footprint);
    // From afar, a wide blend of biomes would look like camouflage if its soils and sands were crisp.
    float contrast = mix(0.35, 0.85, linearStep(0.6, 0.06, footprint));
    // From farther still, patches of snow that follow noise would hide the slopes that the posts' weights follow.
    float crispness = mix(1.0, 0.25, linearStep(0.0, 4.0, log2(footprint)));
    vec4 border = bordersOnHighGround(detail.border, landform.position);
    Layers layers = Layers(raggedShares(mixture, border, mix(0.35, BORDER_WIDTH, near), contrast, crispness),
        mixture.colors, vec3(0.0), 0.0, 1.0);
    for (int i = 0; i < 4; i++) layers.colors[i] /= max(mixture.weights[i], 1e-6);
    vec4 isSoil = isGrain(mixture, GRAIN_SOIL), isRock = isGrain(mixture, GRAIN_ROCK);
    vec3 meanSoil = sqrt(mixture.colors * isSoil / max(dot(isSoil, mixture.weights), 1e-6));
    float green = greenness(meanSoil * ground.tint.rgb);
#ifdef MAPS
    applyMaps(layers, mixture.keys, mapFrameAt(ray, surface, height, up, detail.border));
#endif

    float grain = 1.0 - dot(layers.shares, smoothnessOf(mixture.keys));
    // Maps are the same everywhere, so bare ground that has them gets patches of tone and hue, which grow as the maps fade.
    float patches = grain * mapped * mix(1.0, 0.5, near) * linearStep(400.0, 30.0, footprint);
#ifdef RIVERS
    patches *= mix(1.0, 0.45, linearStep(0.5, 3.0, footprint));
    // Drained ground has relief of its own at these scales, which the noise would hide. Where maps have just faded, more of
    // it stays, or the ground would turn smooth.
    grain *= mix(1.0, 0.25 + 0.45 * mapped * linearStep(60.0, 10.0, footprint), linearStep(-2.0, 2.0, log2(footprint)));
#endif
    vec3 weathering = 1.0 + patches * (0.07 * detail.broadValue + 0.05 * detail.fineValue + detail.hue * vec3(0.0, 0.025, 0.06));
    float fine = grain * detail.fineValue, broad = grain * detail.broadValue, hue = grain * detail.hue;
    // Wind smooths sand and snow, and bumps would hide the ripples of their maps.
    float drifted = dot(layers.shares, isGrain(mixture, GRAIN_SAND) + isGrain(mixture, GRAIN_SNOW));
    float bumps = 1.0 - 0.75 * mapped * drifted * linearStep(3.0, 0.5, footprint);
    vec4 soilBump = grain * bumps * detail.soilBump, rockBump = grain * mix(1.0, 0.5, near) * detail.rockBump;

    // Distant canopy breaks up into crowns and the dark gaps between them, so that it carries on from the last trees.
    float crowns = clamp(detail.crowns, -1.5, 1.5) * linearStep(250.0, 15.0, footprint), cover = ground.water.a;
    ground.water.a = saturate(cover + 1.6 * crowns * cover * (1.0 - cover));
    ground.canopy.rgb *= ground.water.a / max(cover, 1e-3) * (1.0 + 0.3 * crowns - 0.18 * linearStep(250.0, 15.0, footprint));

    vec4 soilShares = layers.shares * isSoil, rockShares = layers.shares * isRock;
    float leaves = ground.water.a, soilShare = sum(soilShares), bare = sum(rockShares);
    vec3 soil = sqrt(layers.colors * soilShares / max(soilShare, 1e-6));
    vec3 rock = layers.colors * rockShares, loose = layers.colors * (layers.shares - soilShares - rockShares);
    soil = dressSoil(soil, mixture, ground, 0.5 * broad + 0.3 * fine, footprint);
    green = max(green, leaves);

    // These factors are for the square roots of colours. Plants vary more than sand or ice.
    soil *= 1.0 + mix(0.09, 0.24, green) * fine + mix(0.05, 0.1, green) * broad;
    soil *= (1.0 + hue * mix(vec3(0.03, 0.015, 0.0), vec3(0.2, 0.06, 0.0), green)) * (1.0 + leaves * 0.35 * rockBump.w);
    soil *= mix(weathering, vec3(1.0), 0.5 * green);
    vec3 sand = layers.colors * (layers.shares * isGrain(mixture, GRAIN_SAND));
#ifdef RIVERS
    Dampness dampness = dampnessAt(landform.position, detail, footprint);
    dampness.damp *= 1.0 - 0.5 * leaves;
    soil *= soilTone(dampness, soil) * (1.0 - vec3(0.3, 0.24, 0.27) * (shrubSpecks(dampness, detail, footprint) * mapped * (1.0 - leaves)));
    loose += 0.6 * sand * (bareTone(dampness) * bareTone(dampness) - 1.0);
    // A face of rock that is kilometres wide has soil on its ledges.
    rock = mix(rock, meanSoil * meanSoil * bare, 0.55 * linearStep(5.0, 9.0, log2(footprint)) * saturate(6.0 * dot(isSoil, mixture.weights)));
    rock *= 1.0 - 0.35 * dampness.damp;
#endif
    loose += 0.6 * sand * (weathering * weathering - 1.0);
    vec3 rockFactor = (1.0 + 0.16 * rockBump.w + 0.06 * broad + 0.08 * (1.0 - mapped) * strata(height, broad, footprint))
        * (1.0 + hue * vec3(0.06, 0.02, -0.03));
    vec3 albedo = soil * soil * soilShare + rock * rockFactor * rockFactor + loose * square(1.0 + 0.04 * fine + 0.025 * broad);
    albedo *= ground.tint.rgb * ground.tint.rgb;

    // The sheen of leaves too small to have facets of their own makes vegetation a little greyer.
    albedo = mix(albedo, vec3(luminance(albedo)), 0.12 * soilShare * max(green, leaves));

    leaves *= soilShare;
    vec3 slope = mix(soilBump.xyz * mix(0.05, mix(0.14, 0.17, green), soilShare), rockBump.xyz * 0.2, max(bare, leaves))
        - layers.tilt * (1.0 - leaves) + landform.slope;
    vec3 normal = normalize(surface.normal - slope + surface.normal * dot(slope, surface.normal));
    float crevice = mix(0.2 * soilBump.w, 0.55 * rockBump.w, max(bare, leaves));
    float ao = clamp(ground.tint.a * (1.0 + crevice), 0.0, 1.0) * max(mix(layers.ao, 1.0, leaves), 0.0);
    float roughness = saturate(mix(dot(layers.shares, roughnessOf(mixture.keys)) + layers.roughness, 0.95, leaves));

    // The shore is wet up to about 0.45 m above the sea.
    float wet = linearStep(0.45, 0.1, surface.heightAboveSea + 0.2 * broad);
    return Shading(min(albedo, 1.0) * (1.0 - 0.35 * wet), normal, ao, max(leaves, 0.4 * green * soilShare),
        mix(roughness, min(roughness, 0.4), wet), 0.0);
}
