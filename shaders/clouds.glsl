// The density field of the cloud layer: fractal simplex noise, offset by the weather.
#include "weather.glsl"

uniform float uCumulus; // the amplitude of the coarsest octave of clouds

// SHEET_FRACTION is how far up the layer the field is taken for the sheet and for shadows.
const float SHEET_FRACTION = 0.14;

// cloudField returns the field's gradient per cloud width (xyz) and its value (w), which is positive inside a cloud.
// fraction runs from 0 at the layer's base to 1 at its top. vigour is the value that the two widest octaves give at the base.
vec4 cloudField(vec3 position, float fraction, vec3 up, Weather weather, float footprint, int octaves, out float vigour) {
    vec3 steps = latticePosition(position) + uWind;
    vec4 field = vec4(0.0, 0.0, 0.0, weather.offset);
    float amplitude = uCumulus * (1.0 - 0.88 * weather.layered * uSheetBlend), slope = 0.9 * (1.0 - 0.85 * weather.layered * uSheetBlend);
    // A small world's weather has few octaves, so from space its clouds' own must give it ragged edges.
    float sheetGain = hasRoomForWeather() ? 0.62 : 0.85;
    // Clusters are too small to be weather, which is sampled only at the ends of a ray.
    if (weather.broken > 0.0) field.w += 0.6 * weather.broken * noiseAt(steps, uCloudOctaves.x + 3).w;
    vigour = 0.0;
    for (int i = 0; i < octaves; i++) {
        int octave = uCloudOctaves.x - i - max(i - 3, 0);
        vec4 n = noiseAt(steps + weather.warp * (i == 0 ? 0.8 : 0.3 / float(i)), octave);
        // Each octave displaces the next, which tears the edges.
        steps += skew(cross(n.xyz, up) + 0.5 * n.xyz) * (i < 2 ? 0.0 : 0.02 * octaveSize(float(octave)));
        // The finer octaves are billow noise (the absolute value). Its peaks are cut, or they would float beside the cloud.
        n = i < 2 ? n : vec4(n.xyz * sign(n.w), min(abs(n.w), 0.15 + 0.5 * abs(n.w)) - 0.2) * 1.4;
        field += n * vec4(vec3(slope), amplitude) * octaveFade(octave, footprint);
        vigour = i < 2 ? field.w : vigour;
        amplitude *= mix(i == 0 ? 0.75 : 0.58, i < 3 ? sheetGain : 0.62, uSheetBlend);
        slope *= mix(i < 3 ? 0.85 : 0.8, 0.6, uSheetBlend);
    }
    float under = max(0.12 - fraction, 0.0), over = max(fraction - 0.12, 0.0);
    field.w -= 6.0 * under + over * (0.35 + 0.7 * over);
    field.xyz += up * (under > 0.0 ? 2.0 : -1.0 - 3.0 * over);
    return field;
}

vec4 cloudField(vec3 position, float fraction, vec3 up, Weather weather, float footprint, int octaves) {
    float unused;
    return cloudField(position, fraction, up, weather, footprint, octaves, unused);
}

// sheetOpacity returns the opacity of the whole layer from above, where the field is value. Clouds smaller than the
// footprint become a veil, by the share of the pixel that they would cover.
float sheetOpacity(float value, Weather weather, float footprint) {
    float lost = 0.3 * uCumulus * (1.0 - octaveFade(uCloudOctaves.x, footprint));
    float spread = 0.03 + 0.07 * weather.layered * uSheetBlend + 0.8 * sqrt(weather.blur + lost * lost);
    float mean = spread * square(linearStep(-1.0, 1.0, value / spread)) + max(value - spread, 0.0); // of the positive part
    return 1.0 - exp(-mean * (mix(18.0, mix(4.0, 2.4, weather.layered), uSheetBlend) + 7.0 * mean));
}
