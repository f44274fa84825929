//go:build !cgo

package main

import (
	"errors"

	"example.com/planetview/internal/app/bench"
)

var errNoOpenGL = errors.New("this build has no OpenGL, which the editor and render need: build it with CGO_ENABLED=1")

func findEditor() (*bench.Editor, error) { return nil, errNoOpenGL }

type editWithoutOpenGL struct {
	File   string `arg:"" optional:""`
	Planet string `hidden:""`
}

func (*editWithoutOpenGL) Run() error { return errNoOpenGL }

type renderWithoutOpenGL struct {
	Arguments []string `arg:"" optional:"" passthrough:"all"`
}

func (*renderWithoutOpenGL) Run() error { return errNoOpenGL }

func init() {
	register("edit", "Not in this build, which has no OpenGL.", &editWithoutOpenGL{}, `default:"withargs"`)
	register("render", "Not in this build, which has no OpenGL.", &renderWithoutOpenGL{})
}
