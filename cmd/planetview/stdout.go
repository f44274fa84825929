package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
)

// stdoutWriter wraps standard output. Its first failure, such as a full disk, cancels the command and becomes its
// error, so that no command has to check each write.
type stdoutWriter struct {
	to   io.Writer
	stop context.CancelFunc
	err  error
}

func (o *stdoutWriter) Write(data []byte) (int, error) {
	if o.err != nil {
		return 0, o.err
	}
	n, err := o.to.Write(data)
	if err != nil {
		if named, ok := errors.AsType[*fs.PathError](err); ok {
			err = named.Err
		}
		o.err = fmt.Errorf("cannot write to standard output: %w", err)
		o.stop()
	}
	return n, o.err
}
