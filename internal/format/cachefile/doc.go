// Package cachefile reads and writes the compiled cache, a .pvc file, which docs/cache-format.md lays out.
//
// The envelope is a header, a compressed payload and a checksum. The payload lists the features that a reader must
// have, and then holds tagged sections: the scalar buffers, and one for each planet, which holds sections of its own.
// This package encodes a planet's settings and the files that they name; the stages of the pipeline encode the rest.
package cachefile
