package ground

// These let tests reach the payload behind a cache's checksum.
var (
	WrapPayload   = wrap
	UnwrapPayload = unwrap
	DecodePayload = decodeScene
)
