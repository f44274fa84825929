// A white arrowhead with a dark outline.
in vec3 vBarycentric;

out vec4 fragment;

void main() {
    vec3 pixels = vBarycentric / fwidth(vBarycentric);
    fragment = vec4(vec3(mix(0.1, 1.0, smoothstep(0.4, 1.0, min(pixels.x, min(pixels.y, pixels.z))))), 1.0);
}
