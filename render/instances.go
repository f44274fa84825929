//go:build cgo

package render

import (
	"math"
	"slices"

	"example.com/planetview/internal/engine/flora"
	"example.com/planetview/internal/format/vector"
	"example.com/planetview/stream"
	"example.com/planetview/terrain"
)

// instanceClusters is a batch's instances in groups of neighbours, so that most are culled or accepted a group at a time.
type instanceClusters []instanceCluster

type instanceCluster struct {
	bounds    terrain.Ball // of their feet, relative to the batch's origin
	maxScale  float64
	instances []stream.Instance
}

// clusterInstances copies a list, and halves it across its longest side until the groups are small.
func clusterInstances(list []stream.Instance) instanceClusters {
	return appendClusters(nil, slices.Clone(list))
}

func appendClusters(clusters instanceClusters, list []stream.Instance) instanceClusters {
	const most = 48
	box, maxScale := emptyAABB(), float32(0)
	for i := range list {
		box.add(list[i].Position)
		maxScale = max(maxScale, list[i].Scale)
	}
	axis, below := box.longestAxis(), 0
	if len(list) > most {
		middle := (box.low[axis] + box.high[axis]) / 2
		for i := range list {
			if list[i].Position[axis] < middle {
				list[i], list[below] = list[below], list[i]
				below++
			}
		}
	}
	if below == 0 || below == len(list) {
		return append(clusters, instanceCluster{box.ball(), float64(maxScale), list})
	}
	return appendClusters(appendClusters(clusters, list[:below]), list[below:])
}

// instanceLists holds camera-relative instances by how they are drawn.
type instanceLists struct {
	meshes    [flora.Far + 1][flora.MaxForms][]stream.Instance
	impostors []stream.Instance
}

func (l *instanceLists) clear() {
	for lod := range l.meshes {
		for form := range l.meshes[lod] {
			l.meshes[lod][form] = l.meshes[lod][form][:0]
		}
	}
	l.impostors = l.impostors[:0]
}

// add lists those of a batch's instances that are in range and in a frustum. origin is the batch's, camera-relative.
func (l *instanceLists) add(d *stream.FoliageDraw, all instanceClusters, origin terrain.Vec, limits lodLimits, within *frustum) {
	radius, forms := flora.Radius(d.Rule), uint32(flora.Forms(d.Rule))
	for k := range all {
		cluster := &all[k]
		center := origin.Add(cluster.bounds.Center)
		inside, reach := within.signedDistance(center), d.Range+cluster.bounds.Radius
		if inside < -cluster.bounds.Radius-radius*cluster.maxScale || center.Dot(center) > reach*reach {
			continue
		}
		whole := inside >= cluster.bounds.Radius
		for i := range cluster.instances {
			instance := &cluster.instances[i]
			foot, scale := origin.Add(vector.FromFloat32(instance.Position)), float64(instance.Scale)
			squared := foot.Dot(foot)
			if squared > d.Range*d.Range || !whole && within.signedDistance(foot) < -radius*scale {
				continue
			}
			form := uint32(0)
			if !d.Props { // each changes its level at a distance of its own, so that the change shows no ring
				hash := instanceHash(instance)
				form, scale = hash>>16%forms, scale*(0.75+0.25/255*float64(hash>>8&255))
			}
			list := &l.meshes[flora.Far][form]
			switch scale *= scale; {
			case squared < limits.near*limits.near*scale:
				list = &l.meshes[flora.Near][form]
			case squared < limits.middle*limits.middle*scale:
				list = &l.meshes[flora.Middle][form]
			case limits.impostors:
				list = &l.impostors
			}
			// It is changed in place: copying a struct whose fields were just written stalls the processor.
			*list = append(*list, *instance)
			added := &(*list)[len(*list)-1]
			added.Position[0], added.Position[1], added.Position[2] = float32(foot.X), float32(foot.Y), float32(foot.Z)
			added.Scale *= d.Fade
		}
	}
}

// instanceHash is that of instance.glsl, so that a mesh and its impostor have the same form.
func instanceHash(i *stream.Instance) uint32 {
	bits := func(k int) uint32 { return math.Float32bits(i.Rotation[k]) }
	return (bits(0) ^ bits(1)*3 ^ bits(2)*5 ^ bits(3)*7) * 0x2c1b3c6d
}
