// Turns the weights of a mixture's layers into their shares of one pixel, so that borders are ragged and not blurred. Nearby,
// every step leaves a layer's mean share of the area equal to its weight.
#include "palette.glsl"

// softThreshold returns how far a uniform random number lies below a fraction. The ramp, whose width is 0..1 of the most
// that fits, stays within 0..1, so the mean of the result is the fraction.
vec4 softThreshold(vec4 fraction, vec4 random, float width) {
    return clamp((fraction - random) / (2.0 * width * max(min(fraction, 1.0 - fraction), 1e-5)) + 0.5, 0.0, 1.0);
}

// raggedShares shares a pixel out by four independent noises of unit variance. Rock, snow, sand and soil take their
// shares in turn (stick breaking). Then the layers of each grain divide its share by their cumulative weights. contrast,
// 0..1, is that of the sand's borders and of those within a grain, and crispness that of the borders of snow.
vec4 raggedShares(Mixture m, vec4 noise, float width, float contrast, float crispness) {
    vec4 random = 1.0 / (1.0 + exp2(-2.45 * noise)); // the logistic approximation of the normal distribution
    mat4 ofGrain = mat4(isGrain(m, GRAIN_SOIL), isGrain(m, GRAIN_SAND), isGrain(m, GRAIN_SNOW), isGrain(m, GRAIN_ROCK));
    vec4 grains = m.weights * ofGrain;
    vec4 left = vec4(grains.x, grains.x + grains.y, grains.x + grains.y + grains.z, 1.0);
    vec4 fractions = grains / max(left, 1e-6), takes = softThreshold(fractions, random, width);
    takes.y = mix(fractions.y, takes.y, contrast);
    // A little snow mixed in would turn dark ground grey, so from afar its border follows its weight, and stays narrow.
    takes.z = mix(smoothRamp(0.2, 0.8, fractions.z + (0.5 - random.z) * min(fractions.z, 1.0 - fractions.z) * 0.6), takes.z,
        linearStep(0.25, 1.0, crispness));
    vec3 passes = 1.0 - takes.yzw;
    vec4 grainShares = vec4(passes.x * passes.y * passes.z, takes.y * passes.y * passes.z, takes.z * passes.z, takes.w);

    vec4 whole = max(ofGrain * grains, 1e-6);
#if DETAIL_OCTAVES < 3 // too few for clumps of many sizes
    return ofGrain * grainShares * m.weights / whole;
#else
    ivec4 kinds = grainsOf(m.keys);
    vec4 before = vec4(0.0);
    for (int i = 0; i < 4; i++) {
        before += vec4(greaterThan(m.keys, ivec4(m.keys[i]))) * vec4(equal(kinds, ivec4(kinds[i]))) * m.weights[i];
    }
    vec4 within = softThreshold((before + m.weights) / whole, random.xxxx, 1.0) - softThreshold(before / whole, random.xxxx, 1.0);
    return ofGrain * grainShares * mix(m.weights / whole, max(within, 0.0), contrast);
#endif
}

// heightBlend lets the higher of the layers show, so that sand settles between stones. Each height is Gaussian, with the
// given deviation. That noise would even out the shares, so their logits are first stretched by as much (the probit
// approximation of a logistic-normal mean).
vec4 heightBlend(vec4 shares, vec4 heights, vec4 deviations) {
    const float SHARPNESS = 4.0;
    vec4 contested = shares * (1.0 - shares);
    float variance = 2.0 * dot(contested, deviations * deviations) / max(sum(contested), 1e-6);
    float stretch = sqrt(1.0 + 0.36 * SHARPNESS * SHARPNESS * variance);
    vec4 scores = exp2(stretch * log2(max(shares, 1e-7)) + SHARPNESS / log(2.0) * heights);
    return scores / sum(scores);
}
