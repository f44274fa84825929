// Surf: waves that break where the sea shoals, and run up to the shore as lines of foam.
#include "waves.glsl"

// surf returns the foam's coverage, 0..1, at a camera-relative position. depth is in metres, slope is the sine of the bed's,
// and fresh is the water's share that is a lake or a river, where only the water's edge foams.
float surf(vec3 position, float depth, float slope, Waves waves, float footprint, float fresh) {
    const float PERIOD = 9.0; // seconds between breakers
    vec3 steps = latticePosition(position);
    vec4 along = noiseAt(steps, 13) * linearStep(90.0, 30.0, footprint); // bends the crests and varies their height

    // Waves in shallow water travel at the root of the depth, so on an even slope their crests are evenly spaced in that root.
    float root = sqrt(depth), phase = 2.6 * root + 0.9 * along.w + 0.06 * waves.height + uTime / PERIOD;
    float behind = fract(phase); // 0 at a crest, and rising seaward
    float height = saturate(0.75 + 0.35 * along.x * sin(2.4 * floor(phase)) + 0.3 * along.y * cos(2.4 * floor(phase)));
    // Swell spends itself on a wide flat before it can break.
    float breaking = smoothRamp(1.0, 0.55, root / (0.9 + 1.1 * height)) * smoothRamp(0.004, 0.03, slope) * (1.0 - fresh);
    float blur = 1.3 * slope * footprint / max(root, 0.1); // periods in a pixel
    float trail = smoothRamp(0.0, 0.03 + blur, behind) * (0.95 * exp(-7.0 * behind) + 0.42 * (1.0 - behind)) * mix(0.5, 1.15, height);
    float wash = 0.1 + 0.07 * sin(2.0 * PI * uTime / PERIOD + 4.0 * along.w); // the depth that the swash whitens
    float amount = breaking * mix(trail, 0.36, linearStep(0.2, 0.6, blur))
        + 0.8 * linearStep(wash, 0.0, depth) * smoothRamp(0.0, 0.02, slope);

    // Thinning foam tears into lace, along the zeros of the waves' noise.
    float lace = smoothRamp(0.0, 0.45, amount - 0.9 * abs(waves.height) * (1.1 - amount));
    return mix(lace, saturate(1.15 * amount), linearStep(0.7, 5.0, footprint)) * mix(0.95, 0.15, fresh);
}
