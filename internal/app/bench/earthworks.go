package bench

import (
	"math"
	"slices"
	"time"

	"example.com/planetview/brushes"
)

func (s *session) earthworks() error {
	for _, operation := range []brushes.Operation{brushes.Road, brushes.River} {
		if err := s.dragEarthwork(operation); err != nil {
			return err
		}
	}
	return nil
}

// dragEarthwork drags the point that lies at the edit site, of a line that winds for 5 km.
func (s *session) dragEarthwork(operation brushes.Operation) error {
	const points, step, dragged = 21, 240, 10
	p, err := s.preset("terra")
	if err != nil {
		return err
	}
	b := brushes.New()
	b.Operation, b.Radius = operation, 5
	for i := range points {
		b.Path = append(b.Path, brushes.NewPathPoint(nearEditSite(p.Shape(), step*float64(i-dragged), 70*math.Sin(1.5*float64(i-dragged)))))
	}
	if ground := p.Ground().Snapshot(); ground.Sample(b.Path[0].At).Height < ground.Sample(b.Path[points-1].At).Height {
		slices.Reverse(b.Path)
	}
	added, err := p.Add("Line", &b)
	if err != nil {
		return err
	}
	if _, err := p.Ground().Exact(s.ctx); err != nil {
		return err
	}
	v, err := s.openView(p)
	if err != nil {
		return err
	}
	defer v.Close()
	p.Document().BeginDrag("Move")
	times := make([]time.Duration, s.count(100))
	for k := range times {
		sin, cos := math.Sincos(0.06 * float64(k+1))
		moved := *added[0]
		moved.Path = slices.Clone(moved.Path)
		moved.Path[dragged].At = nearEditSite(p.Shape(), 60*sin, 60*(cos-1))
		if _, times[k], err = v.timeEdit(func() error {
			if err := p.Replace("Move", &moved); err != nil {
				return err
			}
			_, err := p.Ground().Exact(s.ctx)
			return err
		}); err != nil {
			return err
		}
	}
	s.addTime(string(operation), "a step of dragging a point of a 5 km "+string(operation)+", seen from 500 m, until it is baked and its chunks are ready", median(times), atMost(8))
	return p.Document().End()
}
