package raster

import (
	"bufio"
	"errors"
	"fmt"
	"io"

	"github.com/klauspost/compress/zlib"
	"github.com/klauspost/compress/zstd"
	"golang.org/x/image/tiff/lzw"
)

// The values of the Compression tag that are read.
const (
	uncompressed  = 1
	lzwCodec      = 5
	deflateCodec  = 8
	packBitsCodec = 32773
	oldDeflate    = 32946
	zstdCodec     = 50000
)

type codec struct {
	id       int
	maxRatio float64 // the highest possible compression ratio
	predicts bool    // whether the Predictor tag applies
}

func tiffCodec(dir *directory) (codec, error) {
	id := dir.number(tagCompression, uncompressed)
	switch id {
	case uncompressed:
		return codec{id, 1, false}, nil
	case packBitsCodec:
		return codec{id, 64, false}, nil
	case lzwCodec:
		return codec{id, 4096 * 8 / 12., true}, nil
	case deflateCodec, oldDeflate:
		return codec{deflateCodec, deflateRatio, true}, nil
	case zstdCodec:
		return codec{id, 1 << 15, true}, nil
	}
	name, known := map[int]string{
		2: "CCITT", 3: "CCITT fax", 4: "CCITT fax", 6: "JPEG", 7: "JPEG", 32909: "PixarLog", 34676: "LogLuv",
		34712: "JPEG 2000", 34887: "LERC", 34925: "LZMA", 50001: "WebP", 50002: "JPEG XL", 52546: "JPEG XL",
	}[id]
	if !known {
		name = fmt.Sprint("type ", id)
	}
	return codec{}, unsupported("TIFF with "+name+" compression", "save it with none, LZW, deflate, PackBits or zstd")
}

// decompressor reuses zlib and zstd readers between blocks, because they are expensive to create.
type decompressor struct {
	zlib io.ReadCloser
	zstd *zstd.Decoder
}

func (e *decompressor) decompress(c codec, source *bufio.Reader) (data io.Reader, err error) {
	switch c.id {
	case packBitsCodec:
		return &packBits{source: source}, nil
	case lzwCodec:
		return lzw.NewReader(source, lzw.MSB, 8), nil
	case deflateCodec:
		if used, ok := e.zlib.(zlib.Resetter); ok {
			return e.zlib, used.Reset(source, nil)
		}
		e.zlib, err = zlib.NewReader(source)
		return e.zlib, err
	case zstdCodec:
		if e.zstd != nil {
			return e.zstd, e.zstd.Reset(source)
		}
		const maxWindow = 1 << 27 // what the highest level uses
		e.zstd, err = zstd.NewReader(source, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(maxWindow))
		return e.zstd, err
	}
	return source, nil
}

func (e *decompressor) close() {
	if e.zstd != nil {
		e.zstd.Close()
	}
}

// verifyChecksum reads past a block's last row, which makes the stream verify its checksum. Other errors there are
// ignored, because writers often omit the end mark.
func verifyChecksum(data io.Reader) error {
	if _, err := data.Read(make([]byte, 1)); errors.Is(err, zlib.ErrChecksum) || errors.Is(err, zstd.ErrCRCMismatch) {
		return err
	}
	return nil
}

// packBits expands Apple's run-length code.
type packBits struct {
	source  *bufio.Reader
	buffer  [128]byte
	pending []byte
}

func (p *packBits) Read(out []byte) (int, error) {
	for len(p.pending) == 0 {
		code, err := p.source.ReadByte()
		switch {
		case err != nil:
		case code < 128:
			p.pending = p.buffer[:code+1]
			_, err = io.ReadFull(p.source, p.pending)
		case code > 128:
			p.pending = p.buffer[:257-int(code)]
			p.pending[0], err = p.source.ReadByte()
			for i := range p.pending {
				p.pending[i] = p.pending[0]
			}
		}
		if err != nil {
			return 0, err
		}
	}
	n := copy(out, p.pending)
	p.pending = p.pending[n:]
	return n, nil
}
