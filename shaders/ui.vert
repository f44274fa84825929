layout(location = 0) in vec2 position;
layout(location = 1) in vec2 uv;
layout(location = 2) in vec4 color;

uniform vec2 uSize; // of the window, in the units of position

out vec2 vUV;
out vec4 vColor;

void main() {
    vUV = uv;
    vColor = color;
    gl_Position = vec4((position / uSize * 2.0 - 1.0) * vec2(1.0, -1.0), 0.0, 1.0);
}
