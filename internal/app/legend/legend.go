// Package legend paints the legends of thematic maps, for the editor and for pictures.
package legend

import (
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"math"
	"strings"
	"sync"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"

	"example.com/planetview/internal/thematic"
)

// Sizes in dp.
const (
	fontSize, rowHeight, padding = 11, 15, 7
	swatchSide, maxLabelWidth    = 11, 120
	barWidth                     = 256
)

var (
	background = color.NRGBA{0x20, 0x23, 0x29, 0xec}
	textColor  = color.NRGBA{0xdf, 0xe3, 0xe9, 0xff}
	mutedColor = color.NRGBA{0xa8, 0xb0, 0xbc, 0xff}
)

var typeface = sync.OnceValue(func() *opentype.Font {
	parsed, _ := opentype.Parse(goregular.TTF) // it is embedded, and known to be sound
	return parsed
})

// painter draws a legend from the top down, on a canvas that is cropped afterwards to what was drawn.
type painter struct {
	canvas *image.NRGBA
	face   font.Face
	scale  float64
	y      int // the top of the next row
	right  int // the greatest x drawn
}

// Paint returns a legend at a scale in pixels per dp, no larger than room. A list takes as few columns as it can. If too
// few fit, it says how many entries it left out.
func Paint(l thematic.Legend, scale float64, room image.Point) *image.NRGBA {
	face, _ := opentype.NewFace(typeface(), &opentype.FaceOptions{Size: fontSize * scale, DPI: 72, Hinting: font.HintingFull}) // it has no error to give
	p := &painter{canvas: image.NewNRGBA(image.Rect(0, 0, max(room.X, 1), max(room.Y, 1))), face: face, scale: scale}
	p.fill(p.canvas.Rect, background)
	p.y = p.px(padding - 2)
	p.line(l.Title, textColor)
	if p.y += p.px(2); l.Edges != nil {
		p.bar(l)
	} else {
		p.list(l)
	}
	if l.Note != "" {
		p.line(l.Note, mutedColor)
	}
	cropped := image.NewNRGBA(image.Rect(0, 0, p.right+p.px(padding), p.y+p.px(padding-2)).Intersect(p.canvas.Rect))
	draw.Draw(cropped, cropped.Rect, p.canvas, image.Point{}, draw.Src)
	return cropped
}

func (p *painter) px(dp float64) int { return int(math.Round(dp * p.scale)) }

func (p *painter) width(text string) int { return font.MeasureString(p.face, text).Ceil() }

func (p *painter) fill(r image.Rectangle, c color.Color) {
	draw.Draw(p.canvas, r, image.NewUniform(c), image.Point{}, draw.Src)
}

func (p *painter) swatch(r image.Rectangle, c thematic.Color) {
	p.fill(r, color.NRGBA{uint8(255*c[0] + 0.5), uint8(255*c[1] + 0.5), uint8(255*c[2] + 0.5), 0xff})
	p.right = max(p.right, r.Max.X)
}

// text draws in the row whose top is y.
func (p *painter) text(text string, x, y int, c color.Color) {
	d := font.Drawer{Dst: p.canvas, Src: image.NewUniform(c), Face: p.face, Dot: fixed.P(x, y+p.px(rowHeight-3.5))}
	d.DrawString(text)
	p.right = max(p.right, d.Dot.X.Ceil())
}

func (p *painter) line(text string, c color.Color) {
	p.text(text, p.px(padding), p.y, c)
	p.y += p.px(rowHeight)
}

// bar draws a quantity's bands side by side, over as many of their edges as can be labelled at an even stride.
func (p *painter) bar(l thematic.Legend) {
	left := p.px(padding)
	band := max(min(p.px(barWidth), p.canvas.Rect.Dx()-2*left)/len(l.Entries), 1)
	for i, e := range l.Entries {
		p.swatch(image.Rect(left+i*band, p.y, left+(i+1)*band, p.y+p.px(swatchSide)), e.Color)
	}
	p.y += p.px(swatchSide + 1)
	labels, widest := make([]string, len(l.Edges)), 0
	for i, edge := range l.Edges {
		labels[i] = strings.Replace(fmt.Sprint(edge), "-", "−", 1)
		widest = max(widest, p.width(labels[i]))
	}
	stride := 1 + (widest+p.px(3))/band
	for i := len(labels) / 2 % stride; i < len(labels); i += stride {
		x := left + (i+1)*band
		p.fill(image.Rect(x, p.y-p.px(1), x+p.px(1), p.y+p.px(2)), textColor)
		p.text(labels[i], x-p.width(labels[i])/2, p.y+p.px(1), textColor)
	}
	p.y += p.px(rowHeight + 1)
}

// list draws labelled entries down columns.
func (p *painter) list(l thematic.Legend) {
	const maxRows = 20
	labels, widest := make([]string, len(l.Entries)), 0
	for i, e := range l.Entries {
		labels[i] = p.shortened(e.Label)
		widest = max(widest, p.width(labels[i]))
	}
	left, row, pitch := p.px(padding), p.px(rowHeight), p.px(swatchSide+12)+widest
	tallest := max(1, min((p.canvas.Rect.Dy()-p.y-left)/row, maxRows))
	columns := max(min((p.canvas.Rect.Dx()-left)/pitch, (len(labels)+tallest-1)/tallest), 1)
	rows := min((len(labels)+columns-1)/columns, tallest)
	shown := len(labels)
	if shown > rows*columns {
		shown = rows*columns - 1
		p.text(fmt.Sprintf("+ %d", len(labels)-shown), left+(columns-1)*pitch, p.y+(rows-1)*row, mutedColor)
	}
	for i, label := range labels[:shown] {
		x, y := left+i/rows*pitch, p.y+i%rows*row
		p.swatch(image.Rect(0, 0, p.px(swatchSide), p.px(swatchSide)).Add(image.Pt(x, y+p.px(2))), l.Entries[i].Color)
		p.text(label, x+p.px(swatchSide+4), y, textColor)
	}
	p.y += rows * row
}

// shortened returns a label on one line, cut with an ellipsis if it is too wide.
func (p *painter) shortened(label string) string {
	const maxRunes = 64
	runes := []rune(strings.Join(strings.Fields(label), " "))
	label = string(runes)
	for n := min(len(runes), maxRunes); n > 0 && p.width(label) > p.px(maxLabelWidth); n-- {
		label = string(runes[:n-1]) + "…"
	}
	return label
}
