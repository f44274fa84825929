// Turns a quad to the viewer, and gives it the nearest view of a flora.Impostor. Every four vertices are one tree, so a
// grove is one instance with several.
#include "camera.glsl"
#include "canopy.glsl"
#include "impostor.glsl"
#include "instance.glsl"
#include "relief.glsl"
#include "smoothsurface.glsl"

uniform vec4 uBatch;  // the batch's origin, camera-relative; w: its fade-in, 0..1
uniform vec4 uBounds; // Impostor.HalfWidth, HalfHeight, Radius and Forms
uniform vec4 uViewer; // in a shadow map the direction to the sun, and the width of a texel; 0 for the camera
uniform vec4 uGrove;  // its trees, or 0 for single instances; its radius in metres; how many each stands for; Grove.Start
uniform vec3 uScales; // the range of a grove's trees; z: 1 in the farthest groves, which thin out over the ground's canopy
uniform float uFoliageRange; // the quality's, in metres

out vec2 vUV;
out vec3 vPoint;                      // in model space, at a depth of 0
flat out vec3 vRight, vAbove, vDepth; // the view's axes in the scene; the step to a depth of 1 in model space
flat out vec3 vTilt;                  // is added to its normals
out vec4 vVariation;                  // w: the metres of that step in the scene

// widthFor returns the factor on a tree's width at which it hides as much as several do, from a direction in model space.
// Its side grows with the factor, and its top with the square.
float widthFor(float trees, vec3 toViewer) {
    float side = uBounds.y * length(toViewer.xz), top = 1.4 * uBounds.x * abs(toViewer.y), wanted = trees * (side + top);
    return min(2.0 * wanted / (side + sqrt(side * side + 4.0 * top * wanted)), 1.7 * sqrt(trees));
}

void main() {
    uint hash = instanceHash();
    vec3 base = aInstance.xyz + uBatch.xyz;
    mat3 axes = mat3(rotate(vec3(1.0, 0.0, 0.0)), rotate(vec3(0.0, 1.0, 0.0)), rotate(vec3(0.0, 0.0, 1.0)));
    float scale = aInstance.w;
    vTilt = vec3(0.0);
    if (uGrove.x > 0.0) { // its trees stand on a jittered sunflower spiral, in the plane of the ground
        int tree = gl_VertexID >> 2;
        hash = (hash ^ hash >> 13 ^ uint(tree) * 0x9e3779b9u) * 0x2c1b3c6du;
        vec4 jitter = randomOf(~hash);
        float angle = 2.39996 * float(tree) + 2.0 * jitter.x;
        vec3 outward = axes * vec3(cos(angle), 0.0, sin(angle)), up = upAt(uCamera + base);
        // Steep ground soon leaves that plane, so there they stand closer and deeper, lest they float over a crest.
        float steep = saturate(2.5 * length(cross(axes[1], up)));
        float spread = uGrove.y * (1.0 - 0.5 * steep) * sqrt((float(tree) + jitter.y) / uGrove.x);
        base += (outward - up * (0.35 * steep)) * spread;
        // A distant forest is lit as the slope that it hides, or hills under trees would look flat.
        vTilt = (reliefNormal(axes[1], up, reliefExponent(length(base))) - up) * (1.4 * linearStep(40.0, 300.0, length(base) / uBounds.z));
        outward = normalize(cross(outward, up) + 1e-6);
        axes = mat3(outward, up, cross(outward, up));
        scale = spread > aInstance.w ? 0.0 : mix(uScales.x, uScales.y, jitter.z); // see stream.Grove
    }
    vec4 random = randomOf(hash);
    float distance = length(base), nearer = uGrove.x > 0.0 ? shrinking(uGrove.w, distance, random) : 0.0;
    float thinning = uGrove.x * uScales.z > 0.0 ? shrinkingFrom(0.58, uRange, canopyDistance(base, axes[1]), random) : shrinking(uRange, distance, random);
    scale *= uBatch.w * thinning * sqrt(1.0 - nearer * nearer);

    bool fromSun = uViewer.w > 0.0;
    vec3 middle = base + axes[1] * (uBounds.y * scale), toViewer = (fromSun ? uViewer.xyz : -normalize(middle)) * axes;
    vec3 widening = vec3(widthFor(uGrove.z, toViewer), 1.0, 0.0).xyx, seen = normalize(toViewer / widening);
    // Each tree changes its view at an elevation of its own, so that the change shows no ring.
    float row = clamp(round(asin(clamp(seen.y, 0.0, 1.0)) * (2.0 / PI * (ELEVATIONS - 1.0)) + 0.4 * (random.x - 0.5)), 0.0, ELEVATIONS - 1.0);
    float column = mod(round(atan(seen.x, seen.z + 1e-9) * (AZIMUTHS / (2.0 * PI))), AZIMUTHS);
    float azimuth = column * (2.0 * PI / AZIMUTHS), elevation = row * (0.5 * PI / (ELEVATIONS - 1.0));
    vec3 level = vec3(sin(azimuth), 0.0, cos(azimuth)), viewRight = vec3(level.z, 0.0, -level.x);
    vec3 viewAbove = vec3(0.0, cos(elevation), 0.0) - level * sin(elevation);

    // The quad stays upright, except from overhead, where it keeps the heading of its view.
    vec3 right = normalize(row == ELEVATIONS - 1.0 ? viewRight - seen * dot(viewRight, seen) : vec3(seen.z, 0.0, -seen.x) + 1e-9);
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1 & 1);
    vec2 offset = (2.0 * corner - 1.0) * MARGIN * vec2(uBounds.x, min(uBounds.y * cos(elevation) + uBounds.x * sin(elevation), uBounds.z));
    vec3 position = middle + axes * (widening * (right * offset.x + cross(seen, right) * offset.y)) * scale;
    float depth = uBounds.z * scale * length(widening * seen);
    // A caster also moves to the sun by about the bias of shadows.glsl, which in a coarse cascade is a tree's height.
    position += (fromSun ? uViewer.xyz : -normalize(position)) * (FORWARD * depth + 2.0 * uViewer.w);

    float form = float((hash >> 16) % uint(uBounds.w));
    vUV = (vec2(column, form * ELEVATIONS + row) + corner) / vec2(AZIMUTHS, uBounds.w * ELEVATIONS);
    vRight = axes * viewRight;
    vAbove = axes * viewAbove;
    vDepth = cross(viewRight, viewAbove) * uBounds.z;
    vPoint = vec3(0.0, uBounds.y, 0.0) + viewRight * offset.x + viewAbove * offset.y;
    // Far off the shadow maps lose the shade of crowns on each other, so that is painted on, from the bottom up.
    float shade = mix(1.0, mix(0.84, mix(0.62, 1.0, corner.y), cos(elevation)), smoothRamp(0.05, 0.157, distance / (uBounds.z * uFoliageRange)));
    vVariation = vec4(variation(random) * shade, depth);
    gl_Position = uProjection * vec4(position, 1.0);
}
