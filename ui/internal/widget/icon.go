package widget

import (
	"image"
	"math"
	"strconv"
	"strings"

	"github.com/inkyblackness/imgui-go/v4"

	"example.com/planetview/ui/internal/style"
)

type iconKey struct {
	icon   style.Icon
	pixels int
}

// Icon draws an icon of a size in dp at the rectangle's centre. It is rasterised for that size, so it is sharp at every
// scale.
func (r Rect) Icon(icon style.Icon, size float32, c style.Color) {
	side := Px(size)
	key := iconKey{icon, int(side)}
	texture, ok := current.icons[key]
	if !ok {
		texture = current.textures.Upload(rasterizeIcon(icon, key.pixels))
		current.icons[key] = texture
	}
	corner := imgui.Vec2{X: float32(int(r.Center().X - side/2 + 0.5)), Y: float32(int(r.Center().Y - side/2 + 0.5))}
	imgui.WindowDrawList().AddImageV(texture, corner, corner.Plus(imgui.Vec2{X: side, Y: side}),
		imgui.Vec2{}, imgui.Vec2{X: 1, Y: 1}, Packed(foreground(c)))
}

// capsule is the set of points within a radius of a segment. Icons are drawn from the signed distance to capsules.
type capsule struct {
	from, to complex128
	radius   float64
}

func (c capsule) distance(p complex128) float64 {
	along, to := c.to-c.from, p-c.from
	if along != 0 {
		to -= along * complex(max(0, min(real(to/along), 1)), 0)
	}
	return math.Sqrt(real(to)*real(to)+imag(to)*imag(to)) - c.radius
}

func rasterizeIcon(icon style.Icon, side int) *image.NRGBA {
	picture := image.NewNRGBA(image.Rect(0, 0, side, side))
	capsules, pixel := iconCapsules(icon), 24/float64(side)
	for i := range side * side {
		p, nearest := complex((float64(i%side)+0.5)*pixel, (float64(i/side)+0.5)*pixel), math.Inf(1)
		for _, c := range capsules {
			nearest = min(nearest, c.distance(p))
		}
		copy(picture.Pix[4*i:], []byte{255, 255, 255, uint8(255 * max(0, min(0.5-nearest/pixel, 1)))})
	}
	return picture
}

func iconCapsules(icon style.Icon) (list []capsule) {
	const halfStroke = 0.9
	for stroke := range strings.SplitSeq(string(icon), ";") {
		words := strings.Fields(stroke)
		var n []float64
		for _, word := range words[1:] {
			x, err := strconv.ParseFloat(word, 64)
			if err != nil {
				panic("widget: bad number in an icon: " + word)
			}
			n = append(n, x)
		}
		var points []complex128
		for i := 0; i+1 < len(n); i += 2 {
			points = append(points, complex(n[i], n[i+1]))
		}
		switch words[0] {
		case "D":
			list = append(list, capsule{points[0], points[0], n[2]})
		case "C":
			points = arc(points[0], n[2], 0, 360)
		case "A":
			points = arc(points[0], n[2], n[3], n[4])
		case "S":
			points = catmullRom(points)
		}
		for i := 1; i < len(points); i++ {
			list = append(list, capsule{points[i-1], points[i], halfStroke})
		}
	}
	return list
}

func arc(center complex128, radius, from, to float64) (points []complex128) {
	const steps = 24
	for i := range steps + 1 {
		sin, cos := math.Sincos((from + (to-from)*float64(i)/steps) * math.Pi / 180)
		points = append(points, center+complex(radius*cos, radius*sin))
	}
	return points
}

func catmullRom(through []complex128) (points []complex128) {
	const steps = 6
	last := len(through) - 1
	for i := range last {
		a, b, c, d := through[max(i-1, 0)], through[i], through[i+1], through[min(i+2, last)]
		for step := range steps {
			t := complex(float64(step)/steps, 0)
			points = append(points, b+t*(c-a+t*(2*a-5*b+4*c-d+t*(3*(b-c)+d-a)))/2)
		}
	}
	return append(points, through[last])
}
