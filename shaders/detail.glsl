// The detail of colour and relief that is finer than the posts. It is solid noise, so it has no seam and no repeat.
#include "gbuffer.glsl"
#include "lattice.glsl"

// Grain is sums of noise, each with a deviation of about 0.4.
struct Grain {
    float speckle; // strongest below a metre
    float patches; // strongest at tens of metres
    float hue;     // like patches, and independent of it
    vec4 lumps;    // a gradient, and the value
    vec4 crags;    // the same, broken into facets
};

Grain grainAt(vec3 position, float footprint) {
    Octaves octaves = octavesFrom(footprint * (OCTAVE_STRIDE == 1 ? 2.6 : 4.5), OCTAVE_STRIDE, DETAIL_OCTAVES);
    vec3 steps = lattice(position);
    Grain grain = Grain(0.0, 0.0, 0.0, vec4(0.0), vec4(0.0));
    for (int i = 0; i < DETAIL_OCTAVES; i++) {
        int octave = octaveAt(octaves, i);
        vec4 n = noiseAt(steps, octave);
        float weight = octaveWeight(octaves, i) * (OCTAVE_STRIDE == 1 ? 0.6 : 0.85);
        float broad = ramp(3.0, 9.0, float(octave)), fine = 1.0 - 0.75 * broad;
        grain.speckle += n.w * weight * fine;
        grain.patches += n.w * weight * mix(0.45, 1.0, broad);
        grain.hue += n.x * 0.35 * weight * mix(0.5, 1.0, broad);
        grain.lumps += n * weight * fine;
        // Clipping the gradient leaves flat faces, and a step in the value makes ledges between them.
        float ledge = clamp(n.w * 7.0, -1.0, 1.0);
        vec3 facet = clamp(n.xyz * 2.0, -0.8, 0.8) + n.xyz * (0.9 * (1.0 - abs(ledge)));
        grain.crags += vec4(facet, 0.7 * n.w + 0.08 * ledge) * weight;
    }
    return grain;
}

// Finish is a surface ready to be lit.
struct Finish {
    vec3 albedo, normal;
    float openness;
    float leafiness; // how far light passes into it
    float gloss;
};

// strata is -1..1: beds of rock that follow the height, bent by the grain, and gone when they are thinner than a pixel.
float strata(float height, float bend, float footprint) {
    vec2 phase = (height + bend * vec2(5.0, 1.3)) / vec2(13.0, 2.3);
    vec2 wave = abs(fract(phase + 0.5 * abs(fract(phase * 0.37) - 0.5)) - 0.5) * 4.0 - 1.0;
    return dot(wave, vec2(0.6 * ramp(6.0, 2.0, footprint), 0.4 * ramp(1.0, 0.3, footprint)));
}

Finish finishOf(Coat coat, Surface surface, vec3 position, float height, vec3 up, float footprint) {
    bool isPlant = surface.kind == KIND_FOLIAGE;
    // The ground's grain is twice as tall as it is wide, which flutes cliffs as rain does.
    Grain grain = grainAt(position - up * (isPlant ? 0.0 : 0.5 * height), footprint);
    grain.crags.xyz -= up * (0.4 * dot(grain.crags.xyz, up));
    float leaves = coat.water.a;

    vec3 soil = coat.soil.rgb;
    float green = greenness(soil); // plants vary more than sand or ice
    soil *= 1.0 + mix(0.09, 0.24, green) * grain.speckle + mix(0.05, 0.1, green) * grain.patches;
    soil *= 1.0 + grain.hue * mix(vec3(0.03, 0.015, 0.0), vec3(0.2, 0.06, 0.0), green);
    // Earth shows through where the ground is nearly steep enough to be bare.
    vec3 earth = mix(coat.rock.rgb * vec3(1.0, 0.92, 0.78), soil, 0.35);
    soil = mix(soil, earth, isPlant ? 0.0 : 0.7 * ease(-0.7, 0.2, coat.rock.a + 0.5 * grain.patches + 0.3 * grain.speckle) * (1.0 - leaves));
    soil *= 1.0 + leaves * 0.35 * grain.crags.w;

    vec3 rock = coat.rock.rgb * (1.0 + 0.16 * grain.crags.w + 0.06 * grain.patches + 0.08 * strata(height, grain.patches, footprint));
    rock *= 1.0 + grain.hue * vec3(0.06, 0.02, -0.03);
    vec3 cover = coat.cover.rgb * (1.0 + 0.04 * grain.speckle + 0.025 * grain.patches);

    float covered = isPlant ? 0.0 : ease(-0.1, 0.1, coat.cover.a + 0.55 * grain.patches + 0.2 * grain.speckle);
    float bare = isPlant ? 1.0 - leaves : ease(-0.08, 0.08, coat.rock.a + 0.35 * grain.patches + 0.35 * grain.crags.w);
    vec3 root = mix(mix(soil, cover, covered), rock, bare);
    leaves *= (1.0 - covered) * (1.0 - bare);

    vec3 slope = mix(grain.lumps.xyz * mix(mix(0.09, 0.16, green), 0.05, covered), grain.crags.xyz * 0.2, max(bare, leaves));
    vec3 normal = normalize(surface.normal - slope + surface.normal * dot(slope, surface.normal));
    float crevice = mix(0.2 * grain.lumps.w, 0.55 * grain.crags.w, max(bare, leaves));

    // The sea keeps a strip of the shore wet.
    float wet = ramp(0.45, 0.1, surface.freeboard + 0.2 * grain.patches);
    // Every surface has a faint white sheen, without which greens glare.
    vec3 albedo = mix(root * root, vec3(luminance(root * root)), 0.16 * max(green * (1.0 - bare), leaves)) + 0.003;
    return Finish(albedo * (1.0 - 0.35 * wet), normal, saturate(coat.soil.a * (1.0 + crevice)),
        max(leaves, 0.4 * green * (1.0 - covered) * (1.0 - bare)), max(wet, 0.4 * covered * (1.0 - bare)));
}
