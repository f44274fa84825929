// A layer of cumulus: where there is cloud, and how dense.
#include "camera.glsl"
#include "lattice.glsl"
#include "world.glsl"

uniform vec2 uCloudLayer;    // the height of its base, and its thickness
uniform float uCloudBias;    // shifts the field so that the wanted share of the sky is covered
uniform ivec3 uCloudOctaves; // of single clouds; of the largest weather; and how many octaves of weather there are
uniform float uWispy;        // 0 makes heaps, as seen from below; 1 makes streaks and veils, as seen from space
uniform vec3 uWind;          // how far the clouds have drifted, in lattice steps

// seen fades an octave out as its features shrink to a pixel's footprint.
float seen(int octave, float footprint) { return ramp(0.8, 2.4, octaveSize(float(octave)) / footprint / (1.0 + 0.7 * uWispy)); }

// weather raises the field (w) where fronts and storms gather clouds, and lowers it between them; xyz is how far their
// winds have carried the clouds, in lattice steps. The position is measured from the camera.
vec4 weather(vec3 position, float footprint) {
    vec3 steps = lattice(position) + uWind, up = upAt(uEye + position), carried = vec3(0.0);
    float sum = 0.0, amplitude = 1.0, power = 0.0;
    for (int i = 0; i < uCloudOctaves.z; i++) {
        int octave = uCloudOctaves.y - i;
        vec4 n = noiseAt(steps + carried, octave);
        sum += amplitude * n.w * seen(octave, footprint);
        power += amplitude * amplitude;
        // Each octave is carried along the contours of the last, as wind carries clouds along isobars.
        carried += skew(cross(up, n.xyz)) * (0.085 * amplitude * amplitude * octaveSize(float(octave)));
        amplitude *= i < 3 ? 0.72 : 0.85;
    }
    float strength = inversesqrt(power + 1e-9) * mix(0.9, 1.3, uWispy);
    // Storms have gaps too.
    sum = min(sum * strength, 0.27 + 0.45 * sum * strength);
    return vec4(carried * uWispy, uCloudBias + sum - ramp(uCloudLayer.y * 2.0, 0.0, rimMargin(uEye + position)));
}

// cloudField is above 0 inside a cloud; xyz is its gradient in a cloud's width. Share is 0..1 from base to top.
vec4 cloudField(vec3 position, float share, vec3 up, vec4 weatherHere, float footprint, int octaves) {
    vec3 steps = lattice(position) + uWind;
    vec4 field = vec4(0.0, 0.0, 0.0, weatherHere.w);
    float amplitude = mix(0.95, 0.42, uWispy), slope = 0.9;
    for (int i = 0; i < octaves; i++) {
        int octave = uCloudOctaves.x - i - i / 2;
        vec4 n = noiseAt(steps + weatherHere.xyz * (i == 0 ? 0.8 : 0.3 / float(i)), octave) * seen(octave, footprint);
        // The finer octaves are folded, which makes round billows with creases between them.
        n = i < 2 ? n : (n * sign(n.w) - vec4(0.0, 0.0, 0.0, 0.2)) * 1.3;
        field += n * vec4(vec3(slope), amplitude);
        amplitude *= mix(i % 2 == 0 ? 0.5 : 0.42, 0.66, uWispy);
        slope *= mix(0.8, 0.6, uWispy);
    }
    float under = max(0.12 - share, 0.0), over = max(share - 0.12, 0.0);
    field.w -= 5.0 * under + over * (0.3 + 0.8 * over);
    field.xyz += up * (under > 0.0 ? 2.0 : -1.0 - 3.0 * over);
    return field;
}
