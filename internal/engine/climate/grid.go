package climate

import "example.com/planetview/internal/base/exact"

// grid divides a sphere into cells of equal latitude and longitude. Rows run from the north pole, and columns east from
// longitude −180°. A field is a row-major slice with a value for each cell's centre.
type grid struct{ rows int }

func (g grid) columns() int { return 2 * g.rows }
func (g grid) len() int     { return 2 * g.rows * g.rows }

// latitude returns that of a row's centre, in degrees. Rows that mirror each other differ only in the sign.
func (g grid) latitude(row int) float64 { return float64(90*(g.rows-1-2*row)) / float64(g.rows) }

func (g grid) sinCosLatitude(row int) (sin, cos float64) { return exact.SinCosDegrees(g.latitude(row)) }
