uniform sampler2D uPicture;

out vec4 fragment;

void main() { fragment = texelFetch(uPicture, ivec2(gl_FragCoord.xy), 0); }
