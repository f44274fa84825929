package shaders

import (
	"cmp"
	"embed"
	"fmt"
	"strings"
)

//go:embed *.glsl *.vert *.frag
var files embed.FS

// Source returns the named file as complete GLSL 4.10 source. Each define is the text after a #define, such as
// "SHADOW_TAPS 4". Each line `#include "name"` is replaced by that file, the first time only.
func Source(name string, defines ...string) (string, error) {
	var out strings.Builder
	out.WriteString("#version 410 core\n")
	for _, define := range defines {
		fmt.Fprintf(&out, "#define %s\n", define)
	}
	err := expand(&out, cmp.Or(aliases[name], name), map[string]bool{})
	return out.String(), err
}

func expand(out *strings.Builder, name string, seen map[string]bool) error {
	if seen[name] {
		return nil
	}
	seen[name] = true
	text, err := files.ReadFile(name)
	if err != nil {
		return err
	}
	for line := range strings.Lines(string(text)) {
		if library, isInclude := strings.CutPrefix(line, "#include "); !isInclude {
			out.WriteString(line)
		} else if err := expand(out, strings.Trim(library, "\"\r\n"), seen); err != nil {
			return err
		}
	}
	return nil
}
