// The flow view's arrows. Each instance is a square of the screen. It searches its middle row and column for a river,
// and lays an arrowhead on the best covered pixel, pointing downstream.
#include "camera.glsl"
#include "riverread.glsl"

uniform int uCellPixels, uColumns;

out vec3 vBarycentric;

void main() {
    ivec2 size = textureSize(uRiverChannel, 0);
    ivec2 middle = ivec2(gl_InstanceID % uColumns, gl_InstanceID / uColumns) * uCellPixels + uCellPixels / 2, best = middle;
    float bestScore = 0.0;
    for (int i = 0; i < 2 * uCellPixels; i++) {
        int along = i / 2 - uCellPixels / 2;
        ivec2 pixel = min(middle + (i % 2 == 0 ? ivec2(along, 0) : ivec2(0, along)), size - 1);
        River river = riverAt(pixel);
        float score = river.coverage > 0.6 && river.velocity != vec3(0.0) ? river.coverage - 0.01 * abs(float(along)) : 0.0;
        if (score > bestScore) {
            bestScore = score;
            best = pixel;
        }
    }
    vec2 centre = vec2(best) + 0.5, uv = centre / vec2(size);
    vec3 ray = uRayCorner + uRayRight * uv.x + uRayUp * uv.y, forward = normalize(cross(uRayUp, uRayRight));
    vec3 velocity = riverAt(best).velocity, onImage = velocity - ray * dot(velocity, forward);
    vec2 ahead = normalize(vec2(dot(onImage, normalize(uRayRight)), dot(onImage, normalize(uRayUp))) + 1e-9);
    vec2 corner = gl_VertexID == 0 ? 7.0 * ahead : -4.0 * ahead + vec2(-ahead.y, ahead.x) * (gl_VertexID == 1 ? 3.5 : -3.5);
    vBarycentric = vec3(equal(ivec3(gl_VertexID), ivec3(0, 1, 2)));
    gl_Position = vec4((centre + (bestScore > 0.0 ? corner : vec2(0.0))) / vec2(size) * 2.0 - 1.0, 0.0, 1.0);
}
