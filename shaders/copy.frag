uniform sampler2D uSource;

out vec4 fragment;

void main() { fragment = texelFetch(uSource, ivec2(gl_FragCoord.xy), 0); }
