//go:build cgo

package gpu

import (
	"bytes"
	"fmt"
	"strings"
	"unsafe"

	"github.com/go-gl/gl/v4.1-core/gl"

	"example.com/planetview/internal/base/glcount"
)

// Program is a linked vertex and fragment shader. Its setters set uniforms of the current program, and ignore a name
// that the program lacks and a value that the uniform has already.
type Program struct {
	id       uint32
	uniforms map[string]*uniform
	units    map[string]uint32
}

// uniform is a uniform's location, and the value that it was last given.
type uniform struct {
	location int32
	value    []byte
}

// NewProgram compiles and links two sources. Each sampler gets a texture unit of its own.
func NewProgram(vertex, fragment string) (*Program, error) {
	p := &Program{id: gl.CreateProgram(), uniforms: map[string]*uniform{}, units: map[string]uint32{}}
	glcount.Live++
	err := p.attach(gl.VERTEX_SHADER, vertex)
	if err == nil {
		err = p.attach(gl.FRAGMENT_SHADER, fragment)
	}
	if err == nil {
		gl.LinkProgram(p.id)
		err = statusError(p.id, gl.LINK_STATUS, gl.GetProgramiv, gl.GetProgramInfoLog)
	}
	if err != nil {
		p.Delete()
		return nil, err
	}
	p.findUniforms()
	return p, nil
}

func (p *Program) attach(stage uint32, source string) error {
	if Faults.RefusedText != "" && strings.Contains(source, Faults.RefusedText) {
		source += "\n#error refused\n"
	}
	shader := gl.CreateShader(stage)
	defer gl.DeleteShader(shader)
	text, free := gl.Strs(source + "\x00")
	defer free()
	gl.ShaderSource(shader, 1, text, nil)
	gl.CompileShader(shader)
	gl.AttachShader(p.id, shader)
	return statusError(shader, gl.COMPILE_STATUS, gl.GetShaderiv, gl.GetShaderInfoLog)
}

func statusError(id, status uint32, get func(uint32, uint32, *int32), log func(uint32, int32, *int32, *uint8)) error {
	var ok, length int32
	if get(id, status, &ok); ok == gl.TRUE {
		return nil
	}
	text := make([]byte, 4096)
	log(id, int32(len(text)), &length, &text[0])
	return fmt.Errorf("the graphics driver refused a shader: %s", text[:length])
}

func (p *Program) findUniforms() {
	p.Use()
	var count int32
	gl.GetProgramiv(p.id, gl.ACTIVE_UNIFORMS, &count)
	for i := range uint32(count) {
		var length, size int32
		var kind uint32
		text := make([]byte, 128)
		gl.GetActiveUniform(p.id, i, int32(len(text)), &length, &size, &kind, &text[0])
		name := strings.TrimSuffix(string(text[:length]), "[0]")
		p.uniforms[name] = &uniform{location: gl.GetUniformLocation(p.id, &text[0])}
		switch kind {
		case gl.SAMPLER_2D, gl.UNSIGNED_INT_SAMPLER_2D, gl.SAMPLER_2D_ARRAY, gl.SAMPLER_2D_SHADOW, gl.UNSIGNED_INT_SAMPLER_BUFFER:
			unit := uint32(len(p.units))
			p.units[name] = unit
			p.Int(name, int(unit))
		}
	}
}

// Use makes it the program that draws.
func (p *Program) Use() {
	if current.program != p.id {
		current.program = p.id
		gl.UseProgram(p.id)
	}
}

// Delete frees it.
func (p *Program) Delete() {
	if p.id != 0 {
		if current.program == p.id {
			(&Program{}).Use()
		}
		gl.DeleteProgram(p.id)
		glcount.Live--
	}
}

// change records a uniform's new value. It returns the uniform, or nil if there is nothing to set.
func (p *Program) change(name string, value []byte) *uniform {
	u := p.uniforms[name]
	if u == nil || bytes.Equal(u.value, value) {
		return nil
	}
	u.value = append(u.value[:0], value...)
	return u
}

func (u *uniform) floats() *float32 { return (*float32)(unsafe.Pointer(&u.value[0])) }

// Bool sets a bool, or a float to 0 or 1.
func (p *Program) Bool(name string, value bool) {
	if value {
		p.Float(name, 1)
	} else {
		p.Float(name, 0)
	}
}

// Int sets an int.
func (p *Program) Int(name string, value int) {
	if u := p.change(name, Bytes([]int{value})); u != nil {
		gl.Uniform1i(u.location, int32(value))
	}
}

// Int3 sets an ivec3.
func (p *Program) Int3(name string, v [3]int32) {
	if u := p.change(name, Bytes(v[:])); u != nil {
		gl.Uniform3i(u.location, v[0], v[1], v[2])
	}
}

// Float sets a float, vec2, vec3 or vec4, by the number of values.
func (p *Program) Float(name string, values ...float64) {
	var v [4]float32
	for i, value := range values {
		v[i] = float32(value)
	}
	switch u := p.change(name, Bytes(v[:])); {
	case u == nil:
	case len(values) == 1:
		gl.Uniform1f(u.location, v[0])
	case len(values) == 2:
		gl.Uniform2f(u.location, v[0], v[1])
	case len(values) == 3:
		gl.Uniform3f(u.location, v[0], v[1], v[2])
	default:
		gl.Uniform4f(u.location, v[0], v[1], v[2], v[3])
	}
}

// Vec4s sets the start of an array of vec4.
func (p *Program) Vec4s(name string, values [][4]float32) {
	if u := p.change(name, Bytes(values)); u != nil && len(values) > 0 {
		gl.Uniform4fv(u.location, int32(len(values)), u.floats())
	}
}

// Matrix sets a mat4, given by columns.
func (p *Program) Matrix(name string, m [16]float64) {
	var single [16]float32
	for i, v := range m {
		single[i] = float32(v)
	}
	if u := p.change(name, Bytes(single[:])); u != nil {
		gl.UniformMatrix4fv(u.location, 1, false, u.floats())
	}
}

// Texture binds a texture to a sampler.
func (p *Program) Texture(name string, t *Texture) {
	if unit, ok := p.units[name]; ok {
		bindTexture(unit, t)
	}
}
