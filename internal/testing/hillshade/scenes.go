package main

import (
	"slices"

	"example.com/planetview/assets"
	"example.com/planetview/brushes"
	"example.com/planetview/terrain"
)

func pictures() map[string][][]panel {
	hill := panel{340, layer(terrain.FBM, 3, 150), []brushes.Brush{stamp(120, 50, 0)}}
	massif := panel{5600, layer(terrain.FBM, 260, 1500), []brushes.Brush{stamp(2500, 900, 0)}}
	buttes := panel{500, layer(terrain.FBM, 3, 150), []brushes.Brush{stamp(230, 70, 1)}}
	buttes.brushes[0].Texture = "builtin:buttes"
	buttes.brushes[0].Mask, _ = assets.Stamp("buttes")
	kind := func(k terrain.LayerKind, amplitude, wavelength float64) panel {
		return panel{width: 5000, layer: layer(k, amplitude, wavelength)}
	}
	return map[string][][]panel{
		"filter-smooth":    {buttes.beforeAndAfter(brushes.Smooth)},
		"filter-thermal":   {buttes.beforeAndAfter(brushes.Thermal)},
		"filter-hydraulic": {hill.beforeAndAfter(brushes.Hydraulic), massif.beforeAndAfter(brushes.Hydraulic)},
		"layers": {
			{kind(terrain.FBM, 300, 2000), kind(terrain.Ridged, 300, 2000), kind(terrain.Billow, 200, 2000)},
			{kind(terrain.Eroded, 400, 2000), kind(terrain.Dunes, 40, 500), kind(terrain.Craters, 150, 1500)},
		},
	}
}

func layer(kind terrain.LayerKind, amplitude, wavelength float64) terrain.Layer {
	l := terrain.NewLayer()
	l.Kind, l.Amplitude, l.Wavelength = kind, amplitude, wavelength
	return l
}

func stamp(radius, height, innerRatio float64) brushes.Brush {
	b := brushes.New()
	b.Radius, b.HeightDelta, b.InnerRatio = radius, height, innerRatio
	return b
}

// beforeAndAfter lays a filter with its default settings over the panel.
func (p panel) beforeAndAfter(operation brushes.Operation) []panel {
	filter := brushes.New()
	filter.Operation, filter.Radius, filter.InnerRatio = operation, p.width/2, 0.85
	after := p
	after.brushes = append(slices.Clip(p.brushes), filter)
	return []panel{p, after}
}
