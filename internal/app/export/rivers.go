package export

import (
	"context"
	"errors"
	"fmt"
	"math"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"example.com/planetview/ground"
	"example.com/planetview/internal/app/sampling"
	"example.com/planetview/internal/engine/drainage"
	"example.com/planetview/internal/engine/shapes"
	"example.com/planetview/terrain"
)

// RiverOptions are for Rivers.
type RiverOptions struct {
	Job
	// At and Extent are the centre and width of a region. Left out, the file covers the whole world.
	At     *terrain.Place
	Extent float64
	// MinDischarge, in m³/s, leaves out smaller rivers and the upper parts of the rest. Nil gives some thousands.
	MinDischarge *float64
}

type riversPlan struct {
	RiverOptions
	snapshot *ground.Snapshot
	region   *squareRegion // nil for the whole world
	query    ground.RiverQuery
	// lakeStep is the metres between the samples through which a lake's shore is traced.
	lakeStep float64
}

type riverProperties struct {
	ID        int     `json:"id"`
	Into      any     `json:"into"` // an id, or a ground.RiverMouth
	Discharge float64 `json:"discharge"`
	Width     float64 `json:"width"`
	Area      float64 `json:"area"` // km²
}

type lakeProperties struct {
	Level float64 `json:"level"`
}

// Rivers writes a planet's natural rivers and lakes as a GeoJSON FeatureCollection.
func Rivers(ctx context.Context, planet *ground.Planet, o RiverOptions) (*Result, error) {
	p, err := prepare(ctx, planet, o.Job, func(s *ground.Snapshot) (*riversPlan, error) { return planRivers(s, o) })
	if err != nil {
		return nil, err
	}
	file, err := o.createOutput()
	if err != nil {
		return nil, err
	}
	defer file.Discard()
	const riversShare = 0.3 // of the progress
	out, progress := newFeatureWriter(file), progressMeter{report: o.Progress, total: 1}
	rivers, buried, err := p.writeRivers(ctx, out)
	if err != nil {
		return nil, err
	}
	progress.add(riversShare)
	lakes, windows := 0, p.lakeWindows()
	err = inOrder(ctx, slices.Values(windows), 8<<20,
		func(w *lakeWindow) ([]lakePolygon, error) { return w.trace(ctx), nil },
		func(polygons []lakePolygon) error {
			progress.add((1 - riversShare) / float64(len(windows)))
			for _, polygon := range polygons {
				if err := out.add(lakeProperties{polygon.level}, geometry{"Polygon", polygon.rings}); err != nil {
					return err
				}
			}
			lakes += len(polygons)
			return nil
		})
	if err != nil {
		return nil, err
	}
	if err := out.finish(); err != nil {
		return nil, err
	}
	if err := file.Commit(); err != nil {
		return nil, err
	}
	progress.finish()
	result := &Result{Summary: fmt.Sprintf("Wrote %s. Rivers: %d. Lakes: %d.", o.Output, rivers, lakes)}
	if buried > 0 {
		result.Notes = []string{fmt.Sprintf("Vertices left out, where surface brushes bury or flood a river: %d.", buried)}
	}
	return result, nil
}

func planRivers(snapshot *ground.Snapshot, o RiverOptions) (*riversPlan, error) {
	if extension := strings.ToLower(filepath.Ext(o.Output)); extension != ".geojson" && extension != ".json" {
		return nil, badOption("rivers must end in .geojson or .json, unlike %s", o.Output)
	}
	if snapshot.Settings().Drainage == nil {
		return nil, fmt.Errorf("planet %q has no natural rivers: add [planet.drainage] to its project", snapshot.Settings().Name)
	}
	const stepsPerCell, stepsPerRegion = 6, 1024 // any more steps in a cell would take a further level of valleys
	shape, cell := snapshot.Shape(), snapshot.DrainageCellWidth()
	p := &riversPlan{RiverOptions: o, snapshot: snapshot, lakeStep: cell / stepsPerCell}
	p.query.Spacing = cell
	if o.MinDischarge != nil {
		p.query.MinDischarge = max(*o.MinDischarge, math.SmallestNonzeroFloat64) // a query's 0 is the default
	}
	if o.At != nil || o.Extent != 0 {
		var err error
		if p.region, err = newSquareRegion(shape, o.At, o.Extent); err != nil {
			return nil, err
		}
		p.query.Bounds, p.query.Contains = p.region.ball(), func(point terrain.Vec) bool { return p.region.contains(point, 0) }
		p.query.Spacing, p.lakeStep = min(cell, p.region.extent/stepsPerRegion), min(p.lakeStep, p.region.extent/stepsPerRegion)
	}
	p.lakeStep = max(p.lakeStep, shape.Spacing(shape.MaxLevel()))
	return p, nil
}

func (p *riversPlan) estimate() cost {
	const (
		memoryBytes, fileBytes = 600, 45 // of a vertex
		lakeShare              = 0.2     // of the land, that is searched for shores
	)
	land, _ := landOf(p.snapshot, p.region)
	config, samples := drainage.NewConfig(p.snapshot.Settings(), p.snapshot.Shape()), lakeShare*land/(p.lakeStep*p.lakeStep)
	w := cost{seconds: config.SampleCost(samples, lakeShare*land, p.lakeStep)}
	if p.MinDischarge != nil { // the default is always little work
		seconds, vertices := config.TraceCost(land, p.query.MinDischarge, p.query.Spacing)
		w.seconds, w.memory, w.disk = w.seconds+seconds, vertices*memoryBytes, vertices*fileBytes
	}
	return w
}

// writeRivers returns how many rivers it wrote, and how many vertices surface brushes took from them.
func (p *riversPlan) writeRivers(ctx context.Context, out *featureWriter) (count, buried int, err error) {
	rivers, err := p.snapshot.Rivers(ctx, p.query)
	if errors.Is(err, ground.ErrTooManyRivers) {
		return 0, 0, errors.New("the rivers would have more than 2²² vertices: raise --min-discharge, or give a smaller region with --at and --extent")
	} else if err != nil {
		return 0, 0, err
	}
	if buried, err = p.dropBuried(ctx, rivers); err != nil {
		return 0, 0, err
	}
	ids := make([]int, len(rivers)) // 0 for one that is left out
	for i, r := range rivers {
		// A shore, the region's edge or a brush may end a river before it has grown to the least discharge.
		if len(r.Vertices) > 1 && r.Vertices[len(r.Vertices)-1].Discharge >= p.query.MinDischarge {
			count++
			ids[i] = count
		}
	}
	for i, r := range rivers {
		if ids[i] == 0 {
			continue
		}
		end := r
		for end.Mouth == ground.IntoRiver && ids[end.Receiver] == 0 {
			end = rivers[end.Receiver]
		}
		last := r.Vertices[len(r.Vertices)-1]
		properties := riverProperties{ids[i], end.Mouth, sixDigits(last.Discharge), sixDigits(last.Width), sixDigits(last.Area / 1e6)}
		if end.Mouth == ground.IntoRiver {
			properties.Into = ids[end.Receiver]
		}
		if err := out.add(properties, geometry{"LineString", p.line(r.Vertices)}); err != nil {
			return 0, 0, err
		}
	}
	return count, buried, nil
}

// dropBuried takes out the vertices at which surface brushes leave no water, or other water than the river's.
func (p *riversPlan) dropBuried(ctx context.Context, rivers []ground.River) (dropped int, err error) {
	const tolerance = 0.005 // metres
	var points []terrain.Vec
	indices := map[terrain.Vec]int{}
	for _, r := range rivers {
		for _, v := range r.Vertices {
			if p.snapshot.SurfaceBrushNear(terrain.Ball{Center: v.Point}) {
				indices[v.Point], points = len(points), append(points, v.Point)
			}
		}
	}
	samples := make([]ground.Sample, len(points))
	if err := sampling.Scattered(ctx, p.snapshot, points, p.snapshot.Shape().MaxLevel(), samples, nil); err != nil {
		return 0, err
	}
	for i, r := range rivers {
		rivers[i].Vertices = slices.DeleteFunc(r.Vertices, func(v ground.RiverVertex) bool {
			k, sculpted := indices[v.Point]
			return sculpted && (!samples[k].HasWater || math.Abs(samples[k].Water-v.Level) > tolerance)
		})
		dropped += len(r.Vertices) - len(rivers[i].Vertices)
	}
	return dropped, nil
}

// line returns a river's positions. Its last longitude is within ±180°, and the others run on past that rather than
// jump, so that a river across the antimeridian stays one line.
func (p *riversPlan) line(vertices []ground.RiverVertex) [][3]float64 {
	const precision = 1e-4 // metres, so that a sample of a printed place has the printed height on the steepest stream
	shape := p.snapshot.Shape()
	axes, line := shapes.Of(shape).Axes(), make([][3]float64, len(vertices))
	for i, v := range slices.Backward(vertices) {
		at := shape.Place(v.Point)
		if axes[1].Angular && i+1 < len(line) {
			at[1] = nearestTurn(at[1], line[i+1][0])
		}
		for k, axis := range axes {
			line[i][1-k] = roundTo(at[k], precision/metresPerUnit(shape, axis))
		}
		line[i][2] = wholeMillimetres(v.Level)
	}
	return line
}

func wholeMillimetres(metres float64) float64 { return math.Round(metres*1000)/1000 + 0 }

func sixDigits(x float64) float64 {
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(x, 'e', 5, 64), 64)
	return rounded
}
