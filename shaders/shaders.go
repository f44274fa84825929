// Package shaders holds the GLSL of the renderer. Files named *.glsl are libraries; *.vert and *.frag are the stages
// that call them.
package shaders

import (
	"embed"
	"fmt"
	"strings"
)

//go:embed *.glsl *.vert *.frag
var files embed.FS

// Source returns a file as a whole GLSL 4.10 shader. Each define is the text after a #define, and each line
// `#include "name"` is replaced by that file, the first time only.
func Source(name string, defines ...string) (string, error) {
	text, err := files.ReadFile(name)
	if err != nil {
		return "", err
	}
	return Expand(string(text), defines...)
}

// Expand is Source for a shader of the caller's own that includes these libraries.
func Expand(text string, defines ...string) (string, error) {
	var out strings.Builder
	out.WriteString("#version 410 core\n")
	for _, define := range defines {
		fmt.Fprintf(&out, "#define %s\n", define)
	}
	err := expand(&out, text, map[string]bool{})
	return out.String(), err
}

func expand(out *strings.Builder, text string, seen map[string]bool) error {
	for line := range strings.Lines(text) {
		name, isInclude := strings.CutPrefix(line, "#include ")
		if !isInclude {
			out.WriteString(line)
			continue
		}
		name = strings.Trim(name, "\"\r\n")
		if seen[name] {
			continue
		}
		seen[name] = true
		library, err := files.ReadFile(name)
		if err != nil {
			return err
		}
		if err := expand(out, string(library), seen); err != nil {
			return err
		}
	}
	return nil
}
