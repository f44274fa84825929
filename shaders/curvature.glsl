// Curvature shading, which darkens valleys and lightens ridges whichever way the sun stands. It is measured on the screen,
// so it has no seams between chunks, and always picks out the smallest valleys that the mesh has.
#include "camera.glsl"
#include "gbufferread.glsl"

uniform float uCurvatureAngle; // radians to the nearest samples: about a vertex spacing

// convexity returns the mean angle by which the normals round a pixel of ground lean away from it, in radians. It is
// negative in a valley.
float convexityAt(Surface surface, vec3 position) {
    const vec2 TAPS[6] = vec2[](vec2(0.0, 0.8), vec2(0.87, -0.4), vec2(-0.87, -0.4), vec2(0.0, -2.0), vec2(2.2, 1.0), vec2(-2.2, 1.0));
    const int COUNT = 3 * CURVATURE_RINGS;
    const float SCALE = CURVATURE_RINGS == 1 ? 1.6 : 1.0; // one ring lies between the two
    vec2 size = vec2(textureSize(uGBufferSurface, 0));
    float sum = 0.0;
    for (int i = 0; i < COUNT; i++) {
        ivec2 pixel = ivec2(clamp(gl_FragCoord.xy + TAPS[i] * (SCALE * uCurvatureAngle / uPixelAngle), vec2(0.0), size - 1.0));
        Surface other = unpackSurface(texelFetch(uGBufferSurface, pixel, 0));
        vec3 offset = viewRay((vec2(pixel) + 0.5) / size) * min(other.distance, 2.0 * surface.distance) - position;
        float span = length(offset) + 1e-6 * surface.distance;
        // A sample far behind or in front, or that faces quite another way, is on another hill.
        float weight = other.kind == KIND_GROUND ? linearStep(14.0, 7.0, span / (surface.distance * uCurvatureAngle)) : 0.0;
        weight *= linearStep(0.7, 0.97, dot(other.normal, surface.normal));
        sum += dot(other.normal - surface.normal, offset) / span * weight;
    }
    return sum / float(COUNT);
}

// withCurvature shades an albedo by the ground's convexity. It fades out nearby, where the ground's own shape shows.
vec3 withCurvature(vec3 albedo, Surface surface, float convexity) {
    float c = 3.0 * convexity * linearStep(2.0, 10.0, surface.distance * uCurvatureAngle);
    c *= 1.0 + 0.04 / (abs(c) + 0.06);             // so that a plain shows its shallow washes too
    c *= 1.0 + 2.5 * min(luminance(albedo), 0.5); // tone mapping flattens sand and snow
    // Grass is greener in the hollows, which are damp, and drier on the ridges. Bare earth is redder than grass, and rock greyer.
    float grass = linearStep(0.7, 0.85, albedo.g / (albedo.r + 1e-6)) * linearStep(0.6, 0.42, albedo.b / (albedo.g + 1e-6));
    grass *= mix(1.0, 0.4, linearStep(200.0, 1000.0, surface.distance * uCurvatureAngle));
    grass *= (c < 0.0 ? 1.0 : 0.5) / float(OCTAVE_STRIDE); // low quality has only wide valleys, which would be blotches
    c *= c < 0.0 ? 1.0 + 0.9 * grass : 1.0;
    return albedo * (1.0 + c / (1.0 + abs(c)) * mix(vec3(0.44, 0.36, 0.34), vec3(0.8, 0.52, 0.72), grass));
}
