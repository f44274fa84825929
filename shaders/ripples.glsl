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

// ripplesAt returns a river's waves, which without a current are a lake's, and the fraction that white water covers.
Waves ripplesAt(vec3 position, vec3 up, float footprint, River river, out float whiteWater) {
    float speed = length(river.velocity), flowing = saturate(speed / 0.25);
    vec3 downstream = river.velocity / max(speed, 1e-4);
    // The phase varies from place to place, or the whole river would pulse.
    float phase = fract(uTime / FLOW_PERIOD + noiseAt(latticePosition(position), 9).w);
    float fine = linearStep(0.25, 0.06, footprint), coarse = linearStep(1.5, 0.4, footprint);
    vec4 ripples = vec4(0.0);
    for (int copy = 0; copy < 2; copy++) {
        float age = fract(phase + 0.5 * float(copy));
        vec3 carried = position - river.velocity * ((age - 0.5) * FLOW_PERIOD) + up * (3.7 * float(copy));
        ripples += (streaks(carried, downstream, 5) * (0.8 * fine) + streaks(carried, downstream, 7) * coarse)
            * sqrt(1.0 - abs(2.0 * age - 1.0));
    }

    Waves waves = wavesAt(position, up, footprint, LAKE_WIND * (1.0 - 0.8 * flowing));
    vec3 slope = (ripples.xyz - up * dot(ripples.xyz, up)) * (flowing * (0.02 + 0.015 * speed + 0.07 * river.turbulence));
    float share = 0.7 * river.turbulence;
    float foam = smoothRamp(-0.15, 0.25, ripples.w + 1.3 * share - 0.6) * saturate(8.0 * river.turbulence);
    whiteWater = mix(share * mix(0.7, 0.15, linearStep(2.0, 20.0, footprint)), 0.9 * foam, coarse);
    return Waves(normalize(waves.normal - slope), mix(waves.height, ripples.w, flowing), waves.roughness + 0.01 * river.turbulence);
}
