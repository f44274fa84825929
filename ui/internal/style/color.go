// Package style is the editor's palette and icons, as plain data. Package widget draws them.
package style

// Color is sRGB with straight alpha, as 0xRRGGBBAA.
type Color uint32

// The palette.
const (
	Chrome       Color = 0x17191dff // the menu bar, toolbar, status bar and tab strips
	Panel        Color = 0x202329ff // the background of panels and dialogs
	Field        Color = 0x15171bff // the background of fields and lists
	Button       Color = 0x30353dff // the background of buttons and section headers
	Hover        Color = 0x3c424cff // a control under the pointer
	Border       Color = 0x353a43ff
	Text         Color = 0xdfe3e9ff
	TextMuted    Color = 0x949ca9ff
	TextDisabled Color = 0x606874ff
	Accent       Color = 0x3d7fd6ff
	Selection    Color = 0x2b4d7aff // a selected row or a toggled button
	Highlight    Color = 0xffb347ff // a selected brush in the viewport
	Warning      Color = 0xe9b949ff
	Error        Color = 0xf0716bff
	White        Color = 0xffffffff
	Black        Color = 0x000000ff
)

// RGB returns the opaque colour of three channels in 0..1.
func RGB(c [3]float64) Color {
	channel := func(x float64) Color { return Color(max(0, min(x, 1))*255 + 0.5) }
	return channel(c[0])<<24 | channel(c[1])<<16 | channel(c[2])<<8 | 0xff
}

// Alpha returns the colour with another opacity, 0..1.
func (c Color) Alpha(a float64) Color { return c&^0xff | Color(a*255+0.5) }

// RGBA returns the four channels in 0..1.
func (c Color) RGBA() [4]float32 {
	return [4]float32{float32(c>>24) / 255, float32(c>>16&255) / 255, float32(c>>8&255) / 255, float32(c&255) / 255}
}
