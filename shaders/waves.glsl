// Wave normals from animated fractal noise, and the specular reflection of water.
#include "common.glsl"
#include "worldnoise.glsl"

uniform float uTime;

const float LAKE_WIND = 0.25;

struct Waves {
    vec3 normal;
    float height;    // a sum of noise with a deviation of about 0.4
    float roughness; // the mean square slope of sub-pixel waves (GGX's alpha squared)
};

// wavesAt returns the waves at a camera-relative position, from ripples to a 32 m swell. Each octave drifts through the
// 3D noise at a speed proportional to the root of its wavelength. wind is 1 on the open sea.
Waves wavesAt(vec3 position, vec3 up, float footprint, float wind) {
    Octaves octaves = octavesFrom(max(footprint * 3.0, 0.2), OCTAVE_STRIDE, WAVE_OCTAVES);
    vec3 steps = latticePosition(position);
    vec4 sum = vec4(0.0);
    for (int i = 0; i < WAVE_OCTAVES; i++) {
        int octave = octaveAt(octaves, i);
        float drift = uTime * 0.35 * sqrt(octaveSize(float(octave)));
        vec4 n = noiseAt(steps + skew(vec3(0.7, 0.5, -0.6) * ((octave & 2) == 0 ? drift : -drift)), octave);
        sum += n * octaveWeight(octaves, i) * vec4(vec3(mix(1.0, 0.06, linearStep(7.5, 12.0, float(octave)))), 1.0);
    }
    sum *= OCTAVE_STRIDE == 1 ? 0.7 : 1.0;
    // Gusts ruffle some stretches and leave others smooth.
    wind *= 1.0 + 0.9 * noiseAt(steps, 14).w * linearStep(120.0, 30.0, footprint);
    vec3 slope = 0.045 * wind * (sum.xyz - up * dot(sum.xyz, up));
    return Waves(normalize(up - slope), sum.w, mix(0.0008, 0.022 * wind * wind, linearStep(-5.0, 4.0, log2(footprint))) + 1e-4);
}

// fresnel is Schlick's approximation for water.
float fresnel(float cosine) { return 0.02 + 0.98 * pow5(1.0 - saturate(cosine)); }

// sunSpecular returns the radiance reflected from a sun of irradiance 1, by the GGX microfacet model.
float sunSpecular(Waves waves, vec3 ray, vec3 sun) {
    vec3 halfway = normalize(sun - ray);
    float denominator = square(saturate(dot(waves.normal, halfway))) * (waves.roughness - 1.0) + 1.0;
    float lit = saturate(dot(waves.normal, sun));
    float visibility = 0.25 * lit / ((lit * 0.85 + 0.15) * (saturate(-dot(waves.normal, ray)) * 0.85 + 0.15));
    return waves.roughness / (PI * denominator * denominator) * fresnel(dot(halfway, sun)) * visibility;
}
