// Small functions that every library uses.

const float PI = 3.14159265359;

float saturate(float x) { return clamp(x, 0.0, 1.0); }
vec3 saturate(vec3 x) { return clamp(x, 0.0, 1.0); }
float square(float x) { return x * x; }
float luminance(vec3 c) { return dot(c, vec3(0.2126, 0.7152, 0.0722)); }

// ramp is 0 at a and 1 at b, straight between; a may be above b.
float ramp(float a, float b, float x) { return saturate((x - a) / (b - a)); }
