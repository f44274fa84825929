// Makes each instance (stream.Ribbon) a quad that faces the camera and holds the river and its banks.
#include "camera.glsl"
#include "river.glsl"
#include "smoothsurface.glsl"

layout(location = 0) in vec3 aFrom;
layout(location = 1) in vec3 aTo;
layout(location = 2) in vec2 aMorph;
layout(location = 3) in vec4 aSize;    // width, depth, the banks' width, and MaxRiverSpacing
layout(location = 4) in vec3 aCurrent; // discharge, speed and turbulence

uniform mat4 uProjection;
uniform vec3 uOrigin;
uniform vec4 uRibbons;  // x: morph factor; y: opacity; z: the mesh's vertex spacing; w: its RiverSpacing
uniform vec3 uRiverLOD; // x: radians that a full-size pixel spans; y: pixels at which a tile splits; z: the roots' spacing

out vec3 vPosition;
flat out vec3 vFrom, vChord;
flat out vec4 vSize;    // half the width, depth, the banks' width, and opacity
flat out vec3 vCurrent; // the discharge is its logarithm
flat out float vLineRadius; // pixels; as on a map, a trunk is drawn heavier than its tributaries

// prominence returns how many times the distance could double before the level of detail that drops the river. It fades
// out by then, so it never pops or ends at a tile's edge. Roots have all their rivers whatever their distance, so from
// orbit those fade by their size on the screen alone.
float prominence(float distance) {
    float pixel = distance * uRiverLOD.x;
    return log2(aSize.w / max(max(min(0.45 * uRiverLOD.y * pixel, uRiverLOD.z), 0.5 * pixel), uRibbons.w));
}

void main() {
    vec3 up = upAt(uCamera + uOrigin + aFrom);
    vFrom = aFrom + uOrigin + up * (aMorph.x * uRibbons.x);
    vChord = aTo - aFrom + up * ((aMorph.y - aMorph.x) * uRibbons.x);
    vec3 middle = vFrom + 0.5 * vChord, ray = normalize(middle);
    // A ribbon beside the camera belongs to a mesh that is about to be replaced.
    float clearance = linearStep(1.0, 2.0, length(middle) / (length(vChord) + aSize.x));
    float rank = prominence(length(middle));
    vSize = vec4(0.5 * aSize.x, aSize.yz, uRibbons.y * linearStep(0.0, 0.8, rank) * clearance);
    vLineRadius = mix(0.25, 0.7, linearStep(0.5, 4.0, rank));
    vCurrent = vec3(logDischarge(aCurrent.x), aCurrent.yz);

    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1);
    vec3 end = vFrom + vChord * corner.x, across = normalize(cross(vChord, ray) + 1e-9), along = cross(ray, across);
    float radius = vSize.w > 0.0 ? vSize.x + vSize.z + 1.6 * uPixelAngle * length(end) : 0.0;
    vPosition = end + (along * (2.0 * corner.x - 1.0) + across * (2.0 * corner.y - 1.0)) * radius;
    gl_Position = uProjection * vec4(vPosition, 1.0);
}
