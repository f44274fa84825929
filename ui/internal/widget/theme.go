// Package widget is the editor's look: theme, fonts, icons and controls, on top of Dear ImGui.
//
// Every control takes a name, which is its identity and the key by which tests find it, apart from its label. Labels
// are drawn as they are, so "%", "##" and line breaks in users' text mean nothing special. All positions are
// framebuffer pixels; Px scales a designed size.
package widget

import (
	"image"
	"math"

	"github.com/inkyblackness/imgui-go/v4"
	"golang.org/x/image/font/gofont/gomedium"
	"golang.org/x/image/font/gofont/gomono"
	"golang.org/x/image/font/gofont/goregular"
)

// Color is sRGB and alpha, 0xRRGGBBAA.
type Color uint32

// The palette.
const (
	Chrome    Color = 0x17191dff // bars round the panels
	Panel     Color = 0x202329ff
	Well      Color = 0x15171bff // fields and lists
	Raised    Color = 0x30353dff // buttons and headers
	Hover     Color = 0x3c424cff
	Line      Color = 0x353a43ff
	Ink       Color = 0xdfe3e9ff
	Faint     Color = 0x949ca9ff
	Dim       Color = 0x606874ff
	Accent    Color = 0x3d7fd6ff
	Selection Color = 0x2b4d7aff
	Highlight Color = 0xffb347ff // what is selected on the ground
	Caution   Color = 0xe9b949ff
	Danger    Color = 0xf0716bff
	White     Color = 0xffffffff
	Black     Color = 0x000000ff
)

// RGB returns the opaque colour of three channels in 0..1.
func RGB(c [3]float64) Color {
	channel := func(x float64) Color { return Color(max(0, min(x, 1))*255 + 0.5) }
	return channel(c[0])<<24 | channel(c[1])<<16 | channel(c[2])<<8 | 0xff
}

// Alpha returns the colour with another opacity, 0..1.
func (c Color) Alpha(a float64) Color { return c&^0xff | Color(a*255+0.5) }

// Vec4 returns the colour as ImGui's styles take it.
func (c Color) Vec4() imgui.Vec4 {
	return imgui.Vec4{X: float32(c>>24) / 255, Y: float32(c>>16&255) / 255, Z: float32(c>>8&255) / 255, W: float32(c&255) / 255}
}

// Packed returns the colour as ImGui's draw lists take it.
func (c Color) Packed() imgui.PackedColor {
	return imgui.PackedColor(c>>24 | c>>8&0xff00 | c<<8&0xff0000 | c<<24)
}

// Textures puts pictures where the UI's draw lists can use them.
type Textures interface {
	Upload(*image.NRGBA) imgui.TextureID
	Free(imgui.TextureID)
}

// Fonts of the open theme, for imgui.PushFont.
var Bold, Small, Mono imgui.Font

// Theme is an ImGui context at one scale. ImGui has one current context, so one theme is open at a time.
type Theme struct {
	scale    float32
	context  *imgui.Context
	glyphs   imgui.AllocatedGlyphRanges
	textures Textures
	atlas    imgui.TextureID
	icons    map[iconKey]imgui.TextureID
	pictures map[any]*picture

	places, lastPlaces map[string]Rect
	windows            map[string]Rect
	typing             typing
	refusal            error // of what was typed
	scrub              scrub
	tip                tipTimer
	disabled, popups   int
	owed               int  // passes that ImGui needs to carry out what it was asked
	moving             bool // the last pass placed something anew
}

var current *Theme

// Open makes an ImGui context whose fonts are rasterised for a scale, in pixels to a designed pixel.
func Open(scale float32, textures Textures) *Theme {
	context := imgui.CreateContext(nil) //nolint:staticcheck // the whole binding is marked as no longer maintained
	t := &Theme{
		scale: scale, context: context, textures: textures,
		icons: map[iconKey]imgui.TextureID{}, pictures: map[any]*picture{},
		places: map[string]Rect{}, lastPlaces: map[string]Rect{}, windows: map[string]Rect{},
	}
	current = t
	imgui.CurrentIO().SetIniFilename("")
	t.loadFonts()
	applyStyle()
	return t
}

// Close frees the context and its textures.
func (t *Theme) Close() {
	for _, id := range t.icons {
		t.textures.Free(id)
	}
	for _, p := range t.pictures {
		t.textures.Free(p.texture)
	}
	t.textures.Free(t.atlas)
	t.context.Destroy()
	t.glyphs.Free()
}

// Scale returns the pixels to a designed pixel.
func Scale() float32 { return current.scale }

// Px scales a designed size to whole pixels.
func Px(size float32) float32 { return float32(math.Round(float64(size * current.scale))) }

// Size scales a designed width and height.
func Size(width, height float32) imgui.Vec2 { return imgui.Vec2{X: Px(width), Y: Px(height)} }

func (t *Theme) loadFonts() {
	var ranges imgui.GlyphRangesBuilder
	// Latin, Greek, Cyrillic, punctuation, arrows, mathematics and shapes: what the Go fonts have.
	for _, r := range [][2]rune{{0x20, 0x24f}, {0x370, 0x4ff}, {0x2010, 0x2265}, {0x25a0, 0x25ff}, {0xfffd, 0xfffd}} {
		ranges.Add(r[0], r[1])
	}
	t.glyphs = ranges.Build()
	config := imgui.NewFontConfig()
	defer config.Delete()
	config.SetOversampleH(2)
	config.SetPixelSnapH(false)
	atlas := imgui.CurrentIO().Fonts()
	load := func(ttf []byte, size float32) imgui.Font {
		return atlas.AddFontFromMemoryTTFV(ttf, Px(size), config, t.glyphs.GlyphRanges)
	}
	load(goregular.TTF, 15)
	Bold, Small, Mono = load(gomedium.TTF, 15), load(goregular.TTF, 13), load(gomono.TTF, 14)
	t.atlas = t.textures.Upload(atlasImage(atlas))
	atlas.SetTextureID(t.atlas)
}

func applyStyle() {
	s := imgui.CurrentStyle()
	s.SetWindowPadding(Size(8, 8))
	s.SetFramePadding(Size(6, 3))
	s.SetItemSpacing(Size(6, 4))
	s.SetItemInnerSpacing(Size(4, 4))
	s.SetWindowMinSize(imgui.Vec2{X: 1, Y: 1})
	s.SetIndentSpacing(Px(10))
	s.SetScrollbarSize(Px(10))
	s.SetGrabMinSize(Px(12))
	s.SetWindowBorderSize(0)
	s.SetPopupBorderSize(1)
	s.SetWindowRounding(0)
	for _, round := range []func(float32){
		s.SetFrameRounding, s.SetPopupRounding, s.SetChildRounding, s.SetGrabRounding, s.SetScrollbarRounding, s.SetTabRounding,
	} {
		round(rounding())
	}
	for color, ids := range map[Color][]imgui.StyleColorID{
		Ink:   {imgui.StyleColorText},
		Dim:   {imgui.StyleColorTextDisabled, imgui.StyleColorScrollbarGrabHovered, imgui.StyleColorScrollbarGrabActive},
		Panel: {imgui.StyleColorWindowBg, imgui.StyleColorPopupBg},
		Line:  {imgui.StyleColorBorder, imgui.StyleColorSeparator},
		Well:  {imgui.StyleColorFrameBg, imgui.StyleColorFrameBgHovered, imgui.StyleColorFrameBgActive},
		Chrome: {
			imgui.StyleColorMenuBarBg, imgui.StyleColorTitleBg, imgui.StyleColorTitleBgActive, imgui.StyleColorTitleBgCollapsed,
		},
		Raised:    {imgui.StyleColorButton},
		Hover:     {imgui.StyleColorButtonHovered, imgui.StyleColorHeaderHovered, imgui.StyleColorScrollbarGrab},
		Selection: {imgui.StyleColorHeader, imgui.StyleColorHeaderActive, imgui.StyleColorTextSelectedBg},
		Accent: {
			imgui.StyleColorButtonActive, imgui.StyleColorCheckMark, imgui.StyleColorSliderGrab, imgui.StyleColorSliderGrabActive,
			imgui.StyleColorPlotLines, imgui.StyleColorPlotHistogram,
		},
		0: {imgui.StyleColorScrollbarBg, imgui.StyleColorChildBg, imgui.StyleColorModalWindowDarkening, imgui.StyleColorNavHighlight},
	} {
		for _, id := range ids {
			s.SetColor(id, color.Vec4())
		}
	}
}

func rounding() float32 { return Px(4) }
