// Small functions that every library uses.

const float PI = 3.14159265359;
const float FAR = 1e30; // the distance to what a ray does not meet

float saturate(float x) { return clamp(x, 0.0, 1.0); }
vec3 saturate(vec3 x) { return clamp(x, 0.0, 1.0); }
float square(float x) { return x * x; }
float fifthPower(float x) { return square(x * x) * x; }
float luminance(vec3 c) { return dot(c, vec3(0.2126, 0.7152, 0.0722)); }

// ramp is 0 at a and 1 at b, straight between; a may be above b. ease is the same with level ends.
float ramp(float a, float b, float x) { return saturate((x - a) / (b - a)); }
float ease(float a, float b, float x) {
    float t = ramp(a, b, x);
    return t * t * (3.0 - 2.0 * t);
}

// dither is 0..1, and differs as much as it can between neighbouring pixels.
float dither(vec2 pixel) { return fract(52.9829189 * fract(dot(pixel, vec2(0.06711056, 0.00583715)))); }
