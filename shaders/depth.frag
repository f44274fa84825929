// The fragment stage of depth-only passes.
void main() {}
