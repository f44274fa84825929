package ground

// DecodePayload lets tests reach the decoder behind a cache's checksum.
var DecodePayload = decodeScene
