package widget

import (
	"image"
	"unsafe"

	"github.com/inkyblackness/imgui-go/v4"
	"golang.org/x/image/font/gofont/gomedium"
	"golang.org/x/image/font/gofont/gomono"
	"golang.org/x/image/font/gofont/goregular"

	"example.com/planetview/ui/internal/style"
)

// Vec4 returns a colour as ImGui's styles take it.
func Vec4(c style.Color) imgui.Vec4 {
	v := c.RGBA()
	return imgui.Vec4{X: v[0], Y: v[1], Z: v[2], W: v[3]}
}

// Packed returns a colour as ImGui's draw lists take it.
func Packed(c style.Color) imgui.PackedColor {
	return imgui.PackedColor(c>>24 | c>>8&0xff00 | c<<8&0xff0000 | c<<24)
}

// Fonts of the current Context, for imgui.PushFont.
var Bold, Small, Mono imgui.Font

func (t *Context) loadFonts() {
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

func atlasImage(atlas imgui.FontAtlas) *image.NRGBA {
	data := atlas.TextureDataRGBA32()
	picture := image.NewNRGBA(image.Rect(0, 0, data.Width, data.Height))
	copy(picture.Pix, unsafe.Slice((*byte)(data.Pixels), len(picture.Pix)))
	return picture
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
	for color, ids := range map[style.Color][]imgui.StyleColorID{
		style.Text:         {imgui.StyleColorText},
		style.TextDisabled: {imgui.StyleColorTextDisabled, imgui.StyleColorScrollbarGrabHovered, imgui.StyleColorScrollbarGrabActive},
		style.Panel:        {imgui.StyleColorWindowBg, imgui.StyleColorPopupBg},
		style.Border:       {imgui.StyleColorBorder, imgui.StyleColorSeparator},
		style.Field:        {imgui.StyleColorFrameBg, imgui.StyleColorFrameBgHovered, imgui.StyleColorFrameBgActive},
		style.Chrome: {
			imgui.StyleColorMenuBarBg, imgui.StyleColorTitleBg, imgui.StyleColorTitleBgActive, imgui.StyleColorTitleBgCollapsed,
		},
		style.Button:    {imgui.StyleColorButton},
		style.Hover:     {imgui.StyleColorButtonHovered, imgui.StyleColorHeaderHovered, imgui.StyleColorScrollbarGrab},
		style.Selection: {imgui.StyleColorHeader, imgui.StyleColorHeaderActive, imgui.StyleColorTextSelectedBg},
		style.Accent: {
			imgui.StyleColorButtonActive, imgui.StyleColorCheckMark, imgui.StyleColorSliderGrab, imgui.StyleColorSliderGrabActive,
			imgui.StyleColorPlotLines, imgui.StyleColorPlotHistogram,
		},
		0: {imgui.StyleColorScrollbarBg, imgui.StyleColorChildBg, imgui.StyleColorModalWindowDarkening, imgui.StyleColorNavHighlight},
	} {
		for _, id := range ids {
			s.SetColor(id, Vec4(color))
		}
	}
}

func rounding() float32 { return Px(4) }
