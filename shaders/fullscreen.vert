// A full-screen triangle. Its depth is uClassDepth, so that a GL_EQUAL depth test selects one pixel class.

uniform float uClassDepth;

out vec2 vUV;

void main() {
    vUV = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0;
    gl_Position = vec4(vUV * 2.0 - 1.0, uClassDepth * 2.0 - 1.0, 1.0);
}
