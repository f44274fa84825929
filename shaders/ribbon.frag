// Writes a ribbon to the river buffer: a capsule of the river's true width that lies along the ground, or a line about a
// pixel wide where that is narrower. It shows on any ground within two vertex spacings of it, so a coarse mesh does not
// hide it, but a hill does.
#include "camera.glsl"
#include "gbufferread.glsl"
#include "riverwrite.glsl"
#include "smoothsurface.glsl"

in vec3 vPosition;
flat in vec3 vFrom, vChord;
flat in vec4 vSize;
flat in vec3 vCurrent;
flat in float vLineRadius;

uniform vec4 uRibbons;
uniform float uSolid; // 1 draws thin lines wider, and opaque

// nearestOnSegment returns the point of the segment from 0 to a chord that is nearest an offset, as a fraction of it.
float nearestOnSegment(vec3 offset, vec3 chord) { return saturate(dot(offset, chord) / (dot(chord, chord) + 1e-20)); }

void main() {
    Surface surface = readSurface();
    vec3 ray = normalize(vPosition), direction = normalize(vChord);
    float halfWidth = vSize.x;

    // The line: the ray's distance from the river's axis, in pixels.
    vec3 from = vFrom - ray * dot(vFrom, ray), chord = vChord - ray * dot(vChord, ray);
    float fraction = nearestOnSegment(-from, chord), distance = dot(vFrom + vChord * fraction, ray);
    float pixel = distance * uPixelAngle, offAxis = length(from + chord * fraction) / pixel;

    // The capsule: where the ray meets the river's plane, and how wide the pixel is there across the river.
    vec3 normal = normalize(cross(cross(direction, upAt(uCamera + vFrom)), direction));
    float facing = max(abs(dot(ray, normal)), 1e-3);
    vec3 hit = ray * (abs(dot(vFrom, normal)) / facing) - vFrom;
    vec3 offset = hit - vChord * nearestOnSegment(hit, vChord);
    float aside = length(offset), footprint = pixel * sqrt(1.0 + square(dot(offset, ray) / (facing * aside + 1e-20)));
    float capsule = saturate((halfWidth - aside) / footprint + 0.5) - saturate((-halfWidth - aside) / footprint + 0.5);

    float line = saturate(vLineRadius + 0.3 * uSolid + 0.5 - offAxis) * mix(mix(0.65, 0.95, facing) * clamp(1.25 * pow(2.0 * halfWidth / pixel, 0.2), 0.5, 1.0), 1.0, uSolid);
    float coverage = vSize.w * max(capsule, line * linearStep(3.0, 1.5, halfWidth / footprint));
    float bank = vSize.w * saturate(1.0 + (halfWidth - aside) / vSize.z) * linearStep(1.5, 0.5, footprint / vSize.z);

    float tolerance = 2.0 * (uRibbons.z + halfWidth) + 3.0 * pixel;
    if (!isCurrentWorld(surface) || surface.kind != KIND_GROUND || surface.heightAboveSea < 0.0
        || max(coverage, bank) < 0.01 || distance > surface.distance + tolerance
        || distance < surface.distance - tolerance / max(facing, 0.1)) discard;

    float profile = mix(saturate(1.0 - square(aside / halfWidth)), 0.7, saturate(footprint / halfWidth));
    writeRiver(River(direction * (vCurrent.y * (0.4 + 0.6 * profile)), vCurrent.z, coverage, bank, vSize.y * profile + 0.02, vCurrent.x),
        0.7 * coverage + 0.1 * bank + 0.1 * coverage * profile * vSize.y / (1.0 + vSize.y));
}
