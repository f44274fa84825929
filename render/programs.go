//go:build cgo

package render

import (
	"errors"
	"fmt"

	"example.com/planetview/render/internal/gpu"
	"example.com/planetview/shaders"
	"example.com/planetview/terrain"
)

// programCache compiles each variant of a shader when it is first used.
type programCache struct {
	linked map[string]linkedProgram
	err    error  // of the first one used that the driver refused
	key    []byte // scratch
}

// linkedProgram is a program, or one that draws nothing and the reason why.
type linkedProgram struct {
	*gpu.Program
	err error
}

// use makes a program current. If it fails to compile, c.err records that and the program draws nothing.
func (c *programCache) use(vertex, fragment string, defines ...string) *gpu.Program {
	c.key = append(append(c.key[:0], vertex...), ' ')
	c.key = append(append(c.key, fragment...), ' ')
	for i, define := range defines {
		if i > 0 {
			c.key = append(c.key, ',')
		}
		c.key = append(c.key, define...)
	}
	p, ok := c.linked[string(c.key)]
	if !ok {
		if p.Program, p.err = link(vertex, fragment, defines); p.err != nil {
			p = linkedProgram{&gpu.Program{}, fmt.Errorf("%s and %s: %w", vertex, fragment, p.err)}
		}
		if c.linked == nil {
			c.linked = map[string]linkedProgram{}
		}
		c.linked[string(c.key)] = p
	}
	if c.err == nil {
		c.err = p.err
	}
	p.Use()
	return p.Program
}

func link(vertex, fragment string, defines []string) (*gpu.Program, error) {
	vertexSource, vertexErr := shaders.Source(vertex, defines...)
	fragmentSource, fragmentErr := shaders.Source(fragment, defines...)
	if err := errors.Join(vertexErr, fragmentErr); err != nil {
		return nil, err
	}
	return gpu.NewProgram(vertexSource, fragmentSource)
}

func (c *programCache) delete() {
	for _, p := range c.linked {
		p.Delete()
	}
	clear(c.linked)
}

func setVec(p *gpu.Program, name string, v terrain.Vec) { p.Float(name, v.X, v.Y, v.Z) }
