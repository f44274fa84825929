// Small functions that every library uses.

const float PI = 3.14159265359;
const float NO_HIT = 1e30; // the distance of a ray that misses

float saturate(float x) { return clamp(x, 0.0, 1.0); }
vec3 saturate(vec3 x) { return clamp(x, 0.0, 1.0); }
float square(float x) { return x * x; }
float pow5(float x) { return square(x * x) * x; }
float luminance(vec3 c) { return dot(c, vec3(0.2126, 0.7152, 0.0722)); }

// linearStep is 0 at a and 1 at b, linear between and clamped outside. smoothRamp is the same with smoothstep's curve.
// Unlike GLSL's smoothstep, both allow a > b.
float linearStep(float a, float b, float x) { return saturate((x - a) / (b - a)); }
float smoothRamp(float a, float b, float x) {
    float t = linearStep(a, b, x);
    return t * t * (3.0 - 2.0 * t);
}

// gradientNoise is Jimenez's interleaved gradient noise: a dither value in 0..1 for a pixel.
float gradientNoise(vec2 pixel) { return fract(52.9829189 * fract(dot(pixel, vec2(0.06711056, 0.00583715)))); }
