// The density field of the cloud layer: fractal simplex noise, offset by a large-scale weather field. Positions are
// camera-relative, and a footprint is the width of a pixel there in metres.
#include "camera.glsl"
#include "worldnoise.glsl"
#include "smoothsurface.glsl"

uniform vec2 uCloudLayer;    // base height and thickness, in metres
uniform float uCloudBias;    // added to the field to give the wanted cloud cover
uniform ivec3 uCloudOctaves; // x: the coarsest octave of clouds; y: that of weather; z: the number of weather octaves
uniform float uWispiness;    // 0: cumulus, as seen from below; 1: streaks and sheets, as seen from space
uniform vec3 uWind;          // how far the clouds have drifted, in lattice steps

// octaveFade band-limits the noise: it falls from 1 to 0 as an octave's cells shrink to the footprint.
float octaveFade(int octave, float footprint) {
    return linearStep(0.8, 2.4, octaveSize(float(octave)) / footprint / (1.0 + 0.7 * uWispiness));
}

// weather returns a domain warp in lattice steps (xyz), and an offset to the cloud field (w) that is high in fronts and
// storms and low between them.
vec4 weather(vec3 position, float footprint) {
    vec3 steps = latticePosition(position) + uWind, up = upAt(uCamera + position), warp = vec3(0.0);
    float sum = 0.0, amplitude = 1.0, power = 0.0;
    for (int i = 0; i < uCloudOctaves.z; i++) {
        int octave = uCloudOctaves.y - i;
        vec4 n = noiseAt(steps + warp, octave);
        sum += amplitude * n.w * octaveFade(octave, footprint);
        power += amplitude * amplitude;
        // Curl-noise warp: each octave is displaced along the contours of the last, like wind along isobars.
        warp += skew(cross(up, n.xyz)) * (0.085 * amplitude * amplitude * octaveSize(float(octave)));
        amplitude *= i < 3 ? 0.72 : 0.85;
    }
    float strength = inversesqrt(power + 1e-9) * mix(0.9, 1.3, uWispiness);
    // Compress the high values, so that storms keep some gaps.
    sum = min(sum * strength, 0.27 + 0.45 * sum * strength);
    return vec4(warp * uWispiness,
        uCloudBias + sum - linearStep(uCloudLayer.y * 2.0, 0.0, distanceInsideRim(uCamera + position)));
}

// cloudField returns the field's gradient per cloud width (xyz) and its value (w), which is positive inside a cloud.
// fraction runs from 0 at the layer's base to 1 at its top.
vec4 cloudField(vec3 position, float fraction, vec3 up, vec4 weatherHere, float footprint, int octaves) {
    vec3 steps = latticePosition(position) + uWind;
    vec4 field = vec4(0.0, 0.0, 0.0, weatherHere.w);
    float amplitude = mix(0.95, 0.42, uWispiness), slope = 0.9;
    for (int i = 0; i < octaves; i++) {
        int octave = uCloudOctaves.x - i - i / 2;
        vec4 n = noiseAt(steps + weatherHere.xyz * (i == 0 ? 0.8 : 0.3 / float(i)), octave) * octaveFade(octave, footprint);
        // The finer octaves are billow noise (the absolute value).
        n = i < 2 ? n : (n * sign(n.w) - vec4(0.0, 0.0, 0.0, 0.2)) * 1.3;
        field += n * vec4(vec3(slope), amplitude);
        amplitude *= mix(i % 2 == 0 ? 0.5 : 0.42, 0.66, uWispiness);
        slope *= mix(0.8, 0.6, uWispiness);
    }
    float under = max(0.12 - fraction, 0.0), over = max(fraction - 0.12, 0.0);
    field.w -= 5.0 * under + over * (0.3 + 0.8 * over);
    field.xyz += up * (under > 0.0 ? 2.0 : -1.0 - 3.0 * over);
    return field;
}
