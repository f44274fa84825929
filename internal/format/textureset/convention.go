package textureset

import "example.com/planetview/terrain"

// ConventionOf tells a normal map's convention from its texels, or returns Unstated for one that is too plain.
//
// The slopes of a surface have no curl: red changes down the image as green does across it, with the same sign if green
// points down, and the opposite sign if it points up.
func ConventionOf(normal *terrain.Texture) Convention {
	const maxRows = 512
	agreement, total, stride := 0, 0, 4*normal.Width
	for y := 1; y < normal.Height-1; y += 1 + normal.Height/maxRows {
		for i := y*stride + 4; i < (y+1)*stride-4; i += 4 {
			redDown, greenAcross := int(normal.RGBA[i+stride])-int(normal.RGBA[i-stride]), int(normal.RGBA[i+5])-int(normal.RGBA[i-3])
			agreement += 2 * redDown * greenAcross
			total += redDown*redDown + greenAcross*greenAcross
		}
	}
	switch {
	case 20*agreement > total:
		return DirectX
	case -20*agreement > total:
		return OpenGL
	}
	return Unstated
}
