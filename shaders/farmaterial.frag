// Bakes the far planet's material atlas: for each texel, what ground.vert computes for each post.
#include "faratlas.glsl"
#include "material.glsl"
#ifdef DATA_VIEW
#include "dataview.glsl"
#endif

uniform sampler2D uNormals, uColors;
uniform usampler2D uPaint;

layout(location = 0) out vec4 outSoil;
layout(location = 1) out vec4 outRock;
layout(location = 2) out vec4 outCover;
layout(location = 3) out vec4 outWater;
layout(location = 4) out vec4 outNormal; // w: the beach's height, or -1 minus that in a hole

void main() {
    ivec2 texel = ivec2(gl_FragCoord.xy);
    uvec2 paint = texelFetch(uPaint, texel, 0).xy;
    vec4 pairs[2] = vec4[](unpackUnorm4x8(paint.x), unpackUnorm4x8(paint.y)), normal = texelFetch(uNormals, texel, 0);
    Post post = Post(ivec4(vec4(pairs[0].xz, pairs[1].xz) * 255.0 + 0.5), vec4(pairs[0].yw, pairs[1].yw),
        texelFetch(uColors, texel, 0),
        texelFetch(uHeights, texel, 0).r, 0.97, normalize(normal.xyz), upAtFaceCoordinates(texelFaceCoordinates(texel)));
    float beachHeight;
    Material material = blendMaterials(post, NO_HIT, beachHeight);
#ifdef DATA_VIEW
    material.soil.rgb = dataViewColor(post, -1);
#endif
    outSoil = material.soil;
    outRock = vec4(material.rock.rgb, material.rock.a * 0.25 + 0.5);
    outCover = vec4(material.cover.rgb, material.cover.a * 0.25 + 0.5);
    outWater = material.water;
    outNormal = vec4(post.normal, normal.w > 0.5 ? beachHeight : -1.0 - beachHeight);
}
