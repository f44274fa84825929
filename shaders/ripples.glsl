// The surface of flowing water, by flow mapping: two copies of the pattern drift downstream half a period apart, and
// each fades out before it is put back.
#include "river.glsl"
#include "waves.glsl"

const float FLOW_PERIOD = 1.6; // seconds

// streaks returns noise that is drawn out along the current, as the gradient (xyz) and the value (w).
vec4 streaks(vec3 position, vec3 downstream, int octave) {
    vec3 steps = latticePosition(position), stride = skew(downstream * (0.3 * octaveSize(float(octave))));
    return (noiseAt(steps - stride, octave) + noiseAt(steps, octave) + noiseAt(steps + stride, octave)) * 0.45;
}

// ripplesAt returns a river's waves, which without a current are the wind's, and the fraction that white water covers.
Waves ripplesAt(vec3 position, vec3 up, float footprint, River river, float wind, out float whiteWater) {
    float speed = length(river.velocity), flowing = saturate(speed / 0.25);
    vec3 downstream = river.velocity / max(speed, 1e-4), steps = latticePosition(position);
    // Rapids alternate with pools, which stay where they are. The pattern coarsens with distance, and so never aliases.
    float level = max(octaveOfSize(3.0 * footprint), 9.0);
    float pools = mix(noiseAt(steps, int(level)).w, noiseAt(steps, int(level) + 1).w, fract(level));
    float rapids = river.turbulence * mix(0.2, 0.9, smoothRamp(-0.5, 0.7, pools));

    // The phase varies from place to place, or the whole river would pulse.
    float phase = fract(uTime / FLOW_PERIOD + pools);
    float fine = linearStep(0.25, 0.06, footprint), coarse = linearStep(1.5, 0.4, footprint);
    vec4 ripples = vec4(0.0);
    float bubbles = 0.0;
    for (int copy = 0; copy < 2; copy++) {
        float age = fract(phase + 0.5 * float(copy)), weight = sqrt(1.0 - abs(2.0 * age - 1.0));
        vec3 carried = position - river.velocity * ((age - 0.5) * FLOW_PERIOD) + up * (3.7 * float(copy));
        ripples += (streaks(carried, downstream, 5) * (0.8 * fine) + streaks(carried, downstream, 7) * coarse) * weight;
        bubbles += noiseAt(latticePosition(carried), 3).w * weight;
    }
    bubbles *= linearStep(0.08, 0.02, footprint);

    Waves waves = wavesAt(position, up, footprint, wind * (1.0 - 0.8 * flowing));
    vec3 slope = (ripples.xyz - up * dot(ripples.xyz, up)) * (flowing * (0.02 + 0.015 * speed + 0.09 * river.turbulence));
    // Foam is a net along the zeros of the ripples, whose threads thicken in rapids until they merge.
    float foam = smoothRamp(-0.2, 0.75, 1.0 * rapids - 1.5 * abs(ripples.w) + 0.4 * bubbles - 0.1) * saturate(5.0 * rapids);
    whiteWater = mix(rapids * mix(0.36, 0.12, linearStep(0.5, 4.0, log2(footprint))), 0.8 * foam * foam, coarse);
    return Waves(normalize(waves.normal - slope), mix(waves.height, ripples.w, flowing), waves.roughness + 0.01 * river.turbulence);
}
