// One triangle that covers the viewport, at a depth that picks the pixels of one class.

uniform float uClassDepth;

out vec2 vUV;

void main() {
    vUV = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0;
    gl_Position = vec4(vUV * 2.0 - 1.0, uClassDepth * 2.0 - 1.0, 1.0);
}
