//go:build cgo

package main

import (
	"os"

	"example.com/planetview/internal/app/bench"
	"example.com/planetview/internal/app/display"
	"example.com/planetview/render"
)

// findEditor returns how the benchmarks can run the editor, or why they cannot.
func findEditor() (*bench.Editor, error) {
	window, err := display.Open(display.Options{Hidden: true})
	if err != nil {
		return nil, err
	}
	defer window.Close()
	renderer, err := render.New()
	if err != nil {
		return nil, err
	}
	defer renderer.Close()
	program, err := os.Executable()
	if err != nil {
		return nil, err
	}
	return &bench.Editor{Program: program, Software: renderer.Software()}, nil
}
