package main

// #include "bridge.h"
import "C"

import (
	"slices"
	"unsafe"

	"example.com/planetview/ground"
	"example.com/planetview/stream"
)

// These fail to compile if a struct that is copied whole differs in size from its C twin.
var (
	_ [unsafe.Sizeof(stream.WaterVertex{})]byte = [C.sizeof_pv_water_vertex]byte{}
	_ [unsafe.Sizeof(stream.Instance{})]byte    = [C.sizeof_pv_placement]byte{}
	_ [unsafe.Sizeof(stream.FarVertex{})]byte   = [C.sizeof_pv_far_vertex]byte{}
	_ [unsafe.Sizeof(stream.Ribbon{})]byte      = [C.sizeof_pv_ribbon]byte{}
	_ [unsafe.Sizeof(stream.FlowVertex{})]byte  = [C.sizeof_pv_flow_vertex]byte{}
)

// uploads is a stream.NormalMapUploader that keeps what it is given in C memory, until a frame takes it.
type uploads struct {
	splats          *splatter
	last            stream.Buffer
	takesNormalMaps bool

	meshes     []C.pv_mesh_upload
	instances  []C.pv_instance_upload
	normalMaps []C.pv_normal_map_upload
	memory     map[stream.Buffer]arena // of each of those
	releases   []stream.Buffer
}

// newUploads takes the planet's palette, whose indices a streamer keeps while the settings stay the same.
func newUploads(palette []ground.Material, takesNormalMaps bool) *uploads {
	return &uploads{splats: newSplatter(palette), takesNormalMaps: takesNormalMaps, memory: map[stream.Buffer]arena{}}
}

func (u *uploads) UploadMesh(m *stream.Mesh) stream.Buffer {
	u.last++
	var memory arena
	out := C.pv_mesh_upload{buffer: C.pv_buffer(u.last), cells: C.uint32_t(m.Cells), has_holes: m.Indices != nil}
	materials := u.splats.choose(m.Cover)
	out.layer_count = C.uint32_t(copy(viewAs[uint16](&out.materials, maxLayers), materials))

	vertices := allocateIn[C.pv_vertex](&memory, len(m.Vertices))
	for k := range vertices {
		post := k
		if k >= len(m.Cover) { // on a skirt or a rim
			at := m.GridPoint(k)
			post = int(at[1]+0.5)*(m.Cells+1) + int(at[0]+0.5)
		}
		from, to := &m.Vertices[k], &vertices[k]
		own, coarse := u.splats.weights(&m.Cover[post])
		to.height = C.float(from.Height)
		assign(&to.position, from.Position)
		assign(&to.normal, from.Normal)
		assign(&to.morph, from.Morph)
		assign(&to.coarse_normal, from.Coarse)
		assign(&to.color, from.Color)
		assign(&to.biomes, from.Biomes)
		assign(&to.biome_weights, from.Weights)
		assign(&to.layers, own)
		assign(&to.coarse_layers, coarse)
	}
	returnList(vertices, &out.vertices, &out.vertex_count)

	indices := m.Indices
	if indices == nil {
		indices = stream.Indices(m.Cells)
	}
	copyInto(&memory, indices, &out.indices, &out.index_count)
	copyInto(&memory, m.Water, &out.water_vertices, &out.water_vertex_count)
	copyInto(&memory, m.WaterIndices, &out.water_indices, &out.water_index_count)
	copyInto(&memory, m.Ribbons, &out.ribbons, &out.ribbon_count)
	copyInto(&memory, m.Flow, &out.flow_vertices, &out.flow_vertex_count)
	copyInto(&memory, m.FlowIndices, &out.flow_indices, &out.flow_index_count)
	copyInto(&memory, m.Floodplain, &out.floodplain, new(C.size_t))
	copyInto(&memory, m.Clearing, &out.clearing, new(C.size_t))
	if u.takesNormalMaps {
		points := allocateIn[[2]C.float](&memory, len(vertices))
		for k := range points {
			assign(&points[k], m.GridPoint(k))
		}
		out.grid_points = &points[0][0]
	}
	u.meshes, u.memory[u.last] = append(u.meshes, out), memory
	return u.last
}

// assign stores a Go array in a C array of the same layout.
func assign[Out, T any](to *Out, value T) { *(*T)(unsafe.Pointer(to)) = value }

func (u *uploads) UploadInstances(list []stream.Instance) stream.Buffer {
	u.last++
	var memory arena
	out := C.pv_instance_upload{buffer: C.pv_buffer(u.last)}
	copyInto(&memory, list, &out.placements, &out.count)
	u.instances, u.memory[u.last] = append(u.instances, out), memory
	return u.last
}

func (u *uploads) UploadNormalMap(m *stream.NormalMap) stream.Buffer {
	u.last++
	var memory arena
	texels := allocateIn[[4]int8](&memory, len(m.Texels))
	copy(texels, m.Texels)
	out := C.pv_normal_map_upload{buffer: C.pv_buffer(u.last), side: C.uint32_t(m.Side), texels: (*C.int8_t)(&texels[0][0])}
	u.normalMaps, u.memory[u.last] = append(u.normalMaps, out), memory
	return u.last
}

// Release drops an upload that no frame has taken, so the caller hears of neither.
func (u *uploads) Release(b stream.Buffer) {
	memory, untaken := u.memory[b]
	if !untaken {
		u.releases = append(u.releases, b)
		return
	}
	memory.free()
	delete(u.memory, b)
	u.meshes = slices.DeleteFunc(u.meshes, func(m C.pv_mesh_upload) bool { return m.buffer == C.pv_buffer(b) })
	u.instances = slices.DeleteFunc(u.instances, func(l C.pv_instance_upload) bool { return l.buffer == C.pv_buffer(b) })
	u.normalMaps = slices.DeleteFunc(u.normalMaps, func(m C.pv_normal_map_upload) bool { return m.buffer == C.pv_buffer(b) })
}

// moveTo lists the uploads and releases in a frame, and hands their memory to its arena.
func (u *uploads) moveTo(frame *C.pv_frame, memory *arena) {
	copyInto(memory, u.meshes, &frame.meshes, &frame.mesh_count)
	copyInto(memory, u.instances, &frame.instance_lists, &frame.instance_list_count)
	copyInto(memory, u.normalMaps, &frame.normal_maps, &frame.normal_map_count)
	copyInto(memory, u.releases, &frame.releases, &frame.release_count)
	for _, blocks := range u.memory {
		*memory = append(*memory, blocks...)
	}
	clear(u.memory)
	u.meshes, u.instances, u.normalMaps, u.releases = u.meshes[:0], u.instances[:0], u.normalMaps[:0], u.releases[:0]
}
