package landform_test

import (
	"math"
	"slices"
	"testing"

	"example.com/planetview/brushes"
	"example.com/planetview/ground"
	"example.com/planetview/internal/testing/landform"
	"example.com/planetview/internal/testing/testworld"
	"example.com/planetview/terrain"
)

// drawn makes a square from rows of digits, which are heights.
func drawn(rows ...string) landform.Square {
	q := landform.Square{Side: len(rows)}
	for y, row := range rows {
		for x, digit := range row {
			q.Points, q.Samples = append(q.Points, terrain.Vec{X: float64(x), Y: float64(y)}), append(q.Samples, ground.Sample{Height: float64(digit - '0')})
		}
	}
	return q
}

func TestHollowsAreWhatCannotDrainOverTheBorder(t *testing.T) {
	for name, c := range map[string]struct {
		rows []string
		// The volumes are those that fill it, upright and upside down.
		hollow, upright, inverted float64
	}{
		"a slope":                  {[]string{"01234", "01234", "01234", "01234", "01234"}, 0, 0, 0},
		"a pit":                    {[]string{"55555", "55555", "55155", "55555", "55555"}, 1, 4, 0},
		"a peak":                   {[]string{"00000", "01110", "01510", "01110", "00000"}, 0, 0, 13},
		"a bowl with a notch":      {[]string{"55355", "52225", "52125", "52225", "55555"}, 9, 10, 0},
		"a diagonal way out":       {[]string{"05555", "51555", "55255", "55555", "55555"}, 0, 0, 0},
		"a pit beside a peak":      {[]string{"33333", "32333", "33333", "33393", "33333"}, 1, 1, 6},
		"a way out that winds far": {[]string{"9999999", "9111119", "9199919", "9191919", "9191119", "9199999", "9199999"}, 0, 0, 0},
	} {
		n := float64(len(c.rows) * len(c.rows))
		share, flip := drawn(c.rows...).Hollows()
		if want := (c.inverted/n + 1e-3) / (c.upright/n + 1e-3); share != c.hollow/n || math.Abs(flip/want-1) > 1e-12 {
			t.Errorf("%s has a share of %v and a flip of %v, want %v and %v", name, share, flip, c.hollow/n, want)
		}
	}
}

func TestBanksAreDrySamplesBesideWater(t *testing.T) {
	q := drawn("99999", "94529", "93069", "95959", "99999")
	q.Samples[12].HasWater, q.Samples[12].Water, q.Samples[17].Hole = true, 4, true
	want := []landform.Wall{{1, terrain.Vec{X: 1, Y: 2}}, {-1, terrain.Vec{X: 2, Y: 1}}, {-2, terrain.Vec{X: 3, Y: 2}}}
	if got := q.Banks(); !slices.Equal(got, want) {
		t.Errorf("the banks are %v, want %v", got, want)
	}
}

func TestASquareIsInlandWithARiverButNotWithALakeOrAHole(t *testing.T) {
	for sample, want := range map[ground.Sample]bool{{}: true, {HasWater: true, Discharge: 2}: true, {HasWater: true}: false, {Hole: true}: false} {
		q := drawn("00", "00")
		if q.Samples[3] = sample; q.Inland() != want {
			t.Errorf("with %+v it is not %v", sample, want)
		}
	}
}

func TestMeanErrorIsInUnitsOfTheBound(t *testing.T) {
	reference := drawn("00", "08")
	if mean, relief := reference.MeanAndRelief(); mean != 2 || relief != 8 {
		t.Errorf("the mean is %v and the relief %v", mean, relief)
	}
	if got := landform.MeanError(drawn("99", "99"), reference); math.Abs(got-7/5.4) > 1e-12 {
		t.Errorf("7 m over 8 m of relief counts as %v", got)
	}
}

func TestASquareRunsEastThenSouth(t *testing.T) {
	settings := testworld.Level("sphere", 10)
	shape := terrain.NewShape(settings)
	frame := shape.Frame(terrain.Place{20, 30})
	planet, err := ground.Compile(settings, []*brushes.Brush{testworld.Stamp(shape.Place(frame.At(100, 100)), func(b *brushes.Brush) {
		b.Radius, b.InnerRatio, b.HeightDelta = 5, 1, 7
	})})
	if err != nil {
		t.Fatal(err)
	}
	got := landform.SampleSquare(planet.Snapshot(), frame.Origin, 300, 3, shape.MaxLevel()).Heights()
	if want := []float64{10, 10, 17, 10, 10, 10, 10, 10, 10}; !slices.Equal(got, want) {
		t.Errorf("the heights are %v, want %v", got, want)
	}
}
