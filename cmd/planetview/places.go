package main

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"example.com/planetview/terrain"
)

// readPlaces calls add for each line of the input, and beforeRead before each read that may block. It skips empty lines
// and comments after "# ", and stops at the first line that is not a place on the shape.
func readPlaces(ctx context.Context, in io.Reader, shape *terrain.Shape, add func(terrain.Place), beforeRead func() error) error {
	const longestLine = 1 << 16
	lines := bufio.NewScanner(asUTF8(readerFunc(func(buffer []byte) (int, error) {
		if err := beforeRead(); err != nil {
			return 0, err
		}
		return readOrStop(ctx, in, buffer)
	})))
	lines.Buffer(make([]byte, longestLine), longestLine)
	lines.Split(splitAnyLineEnd())
	number := 1
	for ; lines.Scan(); number++ {
		line, _, _ := strings.Cut(lines.Text()+" ", "# ") // a spreadsheet's #N/A is no comment
		if lines.Err() != nil {
			break // the line may be cut short
		} else if strings.Trim(line, "# \t,;\"\u00a0\ufeff\x00\x1a") == "" {
			continue
		}
		var at pair
		err := at.UnmarshalText([]byte(strings.TrimRight(line, " \x00\x1a")))
		if err == nil {
			err = shape.CheckPlace(terrain.Place(at))
		}
		if err != nil {
			return fmt.Errorf("standard input, line %d: %w", number, err)
		}
		add(terrain.Place(at))
	}
	if errors.Is(lines.Err(), bufio.ErrTooLong) {
		return fmt.Errorf("standard input, line %d: it is past the limit of %d bytes for a place", number, longestLine)
	}
	return lines.Err()
}

// readOrStop lets Ctrl+C end a wait for input. The buffer must not be used after that.
func readOrStop(ctx context.Context, in io.Reader, buffer []byte) (int, error) {
	var n int
	done := make(chan error, 1)
	go func() {
		var err error
		n, err = in.Read(buffer)
		done <- err
	}()
	select {
	case err := <-done:
		return n, err
	case <-ctx.Done():
		return 0, ctx.Err()
	}
}

type readerFunc func([]byte) (int, error)

func (f readerFunc) Read(buffer []byte) (int, error) { return f(buffer) }

// asUTF8 decodes UTF-16, as PowerShell and spreadsheets write it, with or without a byte-order mark.
func asUTF8(in io.Reader) io.Reader {
	buffered := bufio.NewReaderSize(in, 1<<16)
	head, err := buffered.Peek(2)
	order := unicode.LittleEndian
	switch {
	case err != nil:
		return io.MultiReader(bytes.NewReader(head), readerFunc(func([]byte) (int, error) { return 0, err }))
	case head[0] == 0 || head[0] == 0xfe:
		order = unicode.BigEndian
	case head[1] != 0 && head[0] != 0xff:
		return buffered
	}
	return transform.NewReader(buffered, unicode.UTF16(order, unicode.UseBOM).NewDecoder())
}

// splitAnyLineEnd splits at LF, CRLF or CR, and never waits to see whether a CR has an LF after it.
func splitAnyLineEnd() bufio.SplitFunc {
	afterCR := false
	return func(data []byte, atEnd bool) (int, []byte, error) {
		start := 0
		if afterCR && bytes.HasPrefix(data, []byte("\n")) {
			start = 1
		}
		if n := bytes.IndexAny(data[start:], "\r\n"); n >= 0 {
			afterCR = data[start+n] == '\r'
			return start + n + 1, data[start : start+n], nil
		} else if atEnd && len(data) > start {
			return len(data), data[start:], nil
		}
		return 0, nil, nil
	}
}
