// Package widget is the editor's controls, fonts and theme, on top of Dear ImGui.
//
// Every control takes a name apart from its label. The name is its ImGui ID, and the key by which tests find it. Labels
// are drawn literally, so "%", "##" and line breaks in a user's text have no special meaning. Positions are framebuffer
// pixels; Px converts from dp.
package widget

import (
	"image"

	"github.com/inkyblackness/imgui-go/v4"

	"example.com/planetview/ui/internal/screen"
)

// Textures creates and frees the textures that the UI's draw lists use.
type Textures interface {
	Upload(*image.NRGBA) imgui.TextureID
	Free(imgui.TextureID)
}

// Context is an ImGui context at one scale, with this package's state. Only one may be open at a time.
type Context struct {
	scale     float32
	native    *imgui.Context
	glyphs    imgui.AllocatedGlyphRanges
	fonts     [fontCount]loadedFont
	fontStack []Font
	textures  Textures
	atlas     imgui.TextureID
	icons     map[iconKey]imgui.TextureID
	cached    map[any]*cachedTexture

	rects, lastRects map[string]Rect
	windows          map[string]Rect
	pointer          imgui.Vec2
	windowRects      map[imgui.DrawList]Rect // of this pass
	edit             textEdit
	typing           textHistory
	sectionToOpen    string
	parseError       error // of the last text that a Number rejected
	drag             numberDrag
	tooltip          tooltipTimer
	disabled, popups int
	pendingPasses    int  // passes that ImGui still needs for a change of focus or scroll position
	layoutChanged    bool // the last pass added, moved or removed a named rectangle
}

var current *Context

// NewContext creates the current context, with fonts rasterised for a scale in pixels per dp.
func NewContext(scale float32, textures Textures) *Context {
	context := imgui.CreateContext(nil) //nolint:staticcheck // the whole binding is marked as no longer maintained
	t := &Context{
		scale: scale, native: context, textures: textures,
		icons: map[iconKey]imgui.TextureID{}, cached: map[any]*cachedTexture{},
		rects: map[string]Rect{}, lastRects: map[string]Rect{}, windows: map[string]Rect{}, windowRects: map[imgui.DrawList]Rect{},
	}
	current = t
	imgui.CurrentIO().SetIniFilename("")
	t.loadFonts()
	applyStyle()
	return t
}

// Close frees the context and its textures.
func (t *Context) Close() {
	for _, id := range t.icons {
		t.textures.Free(id)
	}
	for _, p := range t.cached {
		t.textures.Free(p.texture)
	}
	t.textures.Free(t.atlas)
	t.native.Destroy()
	t.glyphs.Free()
}

// Scale returns the number of pixels per dp.
func Scale() float32 { return current.scale }

// Px converts dp to whole pixels.
func Px(size float32) float32 { return screen.Scale(current.scale).Px(size) }

// Size converts a width and a height from dp to whole pixels.
func Size(width, height float32) imgui.Vec2 { return imgui.Vec2{X: Px(width), Y: Px(height)} }
