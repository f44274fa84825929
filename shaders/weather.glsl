// The weather: how cloudy it is over distances much greater than a cloud. It is the sum of the climate's cloudiness, of
// cyclones with their fronts, and of fractal noise. Positions are camera-relative, and a footprint is the width of a pixel
// there in metres.
#include "camera.glsl"
#include "worldnoise.glsl"
#include "smoothsurface.glsl"

uniform vec2 uCloudLayer;    // base height and thickness, in metres
uniform float uCloudBias;    // added to the field to give the wanted cloud cover
uniform ivec3 uCloudOctaves; // x: the coarsest octave of clouds; y: that of weather; z: the number of weather octaves
uniform float uSheetBlend;   // 0: a volume, as seen from below; 1: a sheet, as seen from space
uniform vec3 uWind;          // how far the clouds have drifted, in lattice steps
uniform sampler2D uCloudiness; // added to the field; equirectangular, with its outermost texels on the edges
uniform bool uCyclones;
uniform vec2 uStormTracks;     // the northern and southern track's distance from the equator, in radians
uniform float uStormPhase;     // how far east the cyclones have moved, in radians

// hasRoomForWeather reports whether the world is large enough for weather of many sizes.
bool hasRoomForWeather() { return uCloudOctaves.z > 4; }

// octaveFade band-limits the noise: it falls from 1 to 0 as an octave's cells shrink to the footprint.
float octaveFade(int octave, float footprint) { return linearStep(1.0, 3.0, octaveSize(float(octave)) / footprint); }

// cyclone returns how an extratropical cyclone displaces the air (xy) and what it adds to the cloud field (z). offset is
// east and poleward from its centre, in its radii, and age is 0..1. A straight front is wound up by a vortex, which gives
// the comma shape: a head round the centre, a cold front that trails toward the equator, and a dry slot behind that.
vec3 cyclone(vec2 offset, float age) {
    float r = length(offset), reach = smoothRamp(1.0, 0.55, r);
    float twist = mix(3.5, 8.0, age) * exp(-4.2 * r) + 1.3 * (1.0 - r);
    float c = cos(twist), s = sin(twist);
    vec2 unwound = vec2(c * offset.x + s * offset.y, c * offset.y - s * offset.x);
    float ahead = atan(-unwound.y, -unwound.x); // radians anticlockwise from the front
    float width = mix(1.5, 0.3, smoothRamp(0.1, 0.7, r));
    float edge = mix(1.6, 0.3, smoothRamp(0.05, 0.5, r)); // the winding narrows it near the centre
    float front = smoothRamp(-edge, 0.0, ahead) * smoothRamp(2.0 * width, 0.3 * width, ahead);
    float slot = smoothRamp(0.0, -edge, ahead) * smoothRamp(-1.4 - edge, -0.1 - edge, ahead);
    float cloud = 0.6 * front - 0.42 * slot * smoothRamp(0.0, 0.1, r) + 0.3 * smoothRamp(0.3, 0.05, r) - 0.12;
    return vec3((unwound - offset) * smoothRamp(0.9, 0.2, r), cloud * reach);
}

// cyclones sums the two nearest of a hemisphere's storm track. It returns a displacement in radians (xyz) and cloud (w).
vec4 cyclones(vec3 up, float longitude) {
    const int COUNT = 7;
    const float SPACING = 2.0 * PI / float(COUNT);
    float side = up.y < 0.0 ? -1.0 : 1.0, track = up.y < 0.0 ? uStormTracks.y : uStormTracks.x;
    float first = floor((longitude - uStormPhase) / SPACING);
    vec4 sum = vec4(0.0);
    for (int i = 0; i < 2; i++) {
        float slot = first + float(i);
        vec3 random = random3(mixHash(mixHash(hashCell(ivec3(int(slot + 4.0 * float(COUNT)) % COUNT, side, 3)))));
        float lon = (slot + 0.17 * random.x) * SPACING + uStormPhase, lat = track + 0.13 * random.y;
        vec3 outward = vec3(sin(lon), 0.0, cos(lon)), east = vec3(outward.z, 0.0, -outward.x);
        vec3 poleward = vec3(0.0, side * cos(lat), 0.0) - outward * sin(lat);
        float radius = 0.43 + 0.07 * random.z;
        vec3 storm = cyclone(vec2(dot(up, east), dot(up, poleward)) / radius, 0.5 + 0.5 * random.x * random.z);
        // It ends before the slot after next, the pole and the equator, where it is no longer one of the two.
        float weight = smoothRamp(1.0, 0.75, abs((longitude - uStormPhase) / SPACING - slot))
            * smoothRamp(0.995, 0.95, abs(up.y)) * smoothRamp(0.0, 0.2, abs(up.y));
        sum += weight * vec4((east * storm.x + poleward * storm.y) * radius, storm.z);
    }
    return sum;
}

// Weather is what the weather does to the clouds at one place.
struct Weather {
    vec3 warp;    // displaces their noise, in lattice steps
    float offset; // is added to their field
    float blur;   // the variance of what the footprint leaves out of the offset
    float layered; // 0 for heaps of cloud (cumulus), and 1 for smooth sheets (stratus)
    vec3 slope;    // of the top of a sheet, uphill
    float broken;  // 0..1: how far the cover is broken up into clusters of cumulus
};

Weather mixWeather(Weather a, Weather b, float t) {
    return Weather(mix(a.warp, b.warp, t), mix(a.offset, b.offset, t), mix(a.blur, b.blur, t), mix(a.layered, b.layered, t),
        mix(a.slope, b.slope, t), a.broken);
}

Weather weatherAt(vec3 position, float footprint) {
    vec3 steps = latticePosition(position) + uWind, up = upAt(uCamera + position), warp = vec3(0.0), slope = vec3(0.0);
    float longitude = atan(up.x, up.z + 1e-20);
    vec2 size = vec2(textureSize(uCloudiness, 0)), place = vec2(0.5 * longitude, asin(clamp(up.y, -1.0, 1.0))) / PI + 0.5;
    float offset = uCloudBias + textureLod(uCloudiness, (place * (size - 1.0) + 0.5) / size, 0.0).r;
    vec4 storms = vec4(0.0);
    if (uCyclones) {
        vec3 eddies = noiseAt(steps, uCloudOctaves.y - 3).xyz + 0.5 * noiseAt(steps, uCloudOctaves.y - 5).xyz;
        storms = cyclones(normalize(up + 0.006 * eddies), longitude);
        warp = skew(storms.xyz * (0.55 / uCurvature));
    }
    bool hasRoom = hasRoomForWeather();
    float sum = 0.0, amplitude = 1.0, power = 0.0, blur = 0.0, stability = 2.2 * storms.w, layered = 0.0;
    for (int i = 0; i < uCloudOctaves.z; i++) {
        int octave = uCloudOctaves.y - i;
        vec3 values;
        vec4 n = simplex(uLatticeAnchor, steps + warp, octave, values);
        float fade = octaveFade(octave, footprint);
        // The wide octaves decide where the air is stable. There the narrow ones are weak.
        stability += i < 4 ? 0.3 * values.x + 0.6 * n.w : 0.0;
        layered = hasRoom && i >= 3 ? smoothRamp(-0.25, 0.7, stability) : 0.0;
        float weight = fade * mix(1.0, pow(0.76, float(i - 3)), layered * uSheetBlend);
        sum += amplitude * n.w * weight;
        slope += n.xyz * (weight * linearStep(1.0, 5.0, float(i)));
        power += amplitude * amplitude;
        blur += amplitude * amplitude * (1.0 - fade * fade);
        // Curl-noise warp: each octave is displaced along the contours of the last, like wind along isobars. The warp dies
        // away over a few octaves, or it would draw small clouds out into smears.
        warp = (hasRoom ? 0.62 : 0.75) * warp + skew(cross(up, n.xyz)) * (0.08 * amplitude * amplitude * octaveSize(float(octave)));
        amplitude *= hasRoom ? 0.91 : 0.72;
    }
    float strength = inversesqrt(power + 1e-9) * mix(1.0, 1.15, uSheetBlend);
    offset += sum * strength + storms.w;
    // Low values are stretched, or the strong noise of single clouds would leave no sky clear.
    offset += hasRoom ? min(offset + 0.12, 0.0) * 0.9 * (1.0 - uSheetBlend) : 0.0;
    // High values are compressed, so that storms keep some gaps. A volume needs wider ones, since the sides of its clouds
    // hide ground too, unless the whole sky is to be overcast.
    float broken = hasRoom ? (1.0 - uSheetBlend) * linearStep(0.4, -0.1, uCloudBias) : 0.0;
    offset = min(offset, mix(0.1 + 0.6 * offset, 0.2 * offset - 0.3, broken)) - linearStep(uCloudLayer.y * 2.0, 0.0, distanceInsideRim(uCamera + position));
    return Weather(warp * uSheetBlend, offset, 0.09 * blur * strength * strength, layered, hasRoom ? slope : vec3(0.0), broken);
}
