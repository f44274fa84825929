package prop

import (
	"math"

	"example.com/planetview/internal/base/exact"
	"example.com/planetview/terrain"
)

// Pose is where a prop stands, and how it is turned.
type Pose struct {
	Position terrain.Vec
	Rotation [4]float64 // a unit quaternion (x, y, z, w) from the model's space to the planet's
}

// Triangle returns the posts of the triangle that holds (i, j) in a grid of so many cells a side, anticlockwise from above.
func Triangle(i, j float64, cells int) [3][2]int {
	x, y := min(int(i), cells-1), min(int(j), cells-1)
	if i-float64(x) >= j-float64(y) {
		return [3][2]int{{x, y}, {x + 1, y}, {x + 1, y + 1}}
	}
	return [3][2]int{{x, y}, {x + 1, y + 1}, {x, y + 1}}
}

// Stand returns the pose of a prop on the plane of a triangle of the ground, given as positions.
func Stand(p *terrain.Prop, shape *terrain.Shape, triangle [3]terrain.Vec) Pose {
	frame := shape.Frame(p.At)
	up := frame.Up.Unit()
	normal := triangle[1].Sub(triangle[0]).Cross(triangle[2].Sub(triangle[0])).Unit()
	if normal.Dot(up) < 1e-9 { // a disc's rim flattens some triangles to a line
		normal = up
	}
	height := triangle[0].Sub(frame.Origin).Dot(normal) / up.Dot(normal)
	pose := Pose{Position: frame.Origin.Add(up.Scale(height + p.Offset))}

	sin, cos := exact.SinCosDegrees(p.Heading)
	ahead := frame.North.Scale(cos).Add(frame.East.Scale(sin))
	if p.Align { // it keeps its heading as seen from above
		ahead, up = ahead.Sub(up.Scale(ahead.Dot(normal)/up.Dot(normal))).Unit(), normal
	}
	pose.Rotation = quaternion(ahead.Cross(up), up, ahead.Scale(-1))
	return pose
}

// quaternion returns the rotation that takes the axes to the orthonormal vectors x, y and z. By Shepperd's method, it
// starts from the largest component.
func quaternion(x, y, z terrain.Vec) [4]float64 {
	// Each row is the quaternion times four times its own component.
	rows := [4][4]float64{
		{1 + x.X - y.Y - z.Z, x.Y + y.X, z.X + x.Z, y.Z - z.Y},
		{x.Y + y.X, 1 - x.X + y.Y - z.Z, y.Z + z.Y, z.X - x.Z},
		{z.X + x.Z, y.Z + z.Y, 1 - x.X - y.Y + z.Z, x.Y - y.X},
		{y.Z - z.Y, z.X - x.Z, x.Y - y.X, 1 + x.X + y.Y + z.Z},
	}
	largest := 3
	for k := range 3 {
		if rows[k][k] > rows[largest][largest] {
			largest = k
		}
	}
	q, squared := rows[largest], 0.0
	for _, c := range q {
		squared += float64(c * c)
	}
	for k := range q {
		q[k] /= math.Sqrt(squared)
	}
	return q
}

// Axes returns where a unit quaternion takes the model's X, Y and Z.
func Axes(q [4]float64) (axes [3]terrain.Vec) {
	u := terrain.Vec{X: q[0], Y: q[1], Z: q[2]}
	for k, v := range [3]terrain.Vec{{X: 1}, {Y: 1}, {Z: 1}} {
		axes[k] = v.Add(u.Cross(u.Cross(v).Add(v.Scale(q[3]))).Scale(2))
	}
	return axes
}
