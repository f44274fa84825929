package model

import (
	"fmt"

	"github.com/qmuntal/gltf"

	"example.com/planetview/internal/format/vector"
	"example.com/planetview/terrain"
)

var errTooManyNodes = fmt.Errorf("the glTF file has more than the limit of %d nodes", maxNodes)

// scene adds the default scene, or else the first, or else every node.
func (r *reader) scene() error {
	r.parents = map[int]int{}
	for parent, n := range r.doc.Nodes {
		for _, child := range n.Children {
			r.parents[child] = parent
		}
	}
	var roots []int
	switch {
	case r.doc.Scene != nil:
		roots = r.doc.Scenes[*r.doc.Scene].Nodes
	case len(r.doc.Scenes) > 0:
		roots = r.doc.Scenes[0].Nodes
	default:
		for index := range r.doc.Nodes {
			if _, isChild := r.parents[index]; !isChild {
				roots = append(roots, index)
			}
		}
	}
	for _, root := range roots {
		if err := r.node(root, identity); err != nil {
			return err
		}
	}
	return nil
}

func (r *reader) node(index int, parent transform) error {
	if r.visits++; r.visits > maxNodes {
		return errTooManyNodes
	}
	n, visibility := r.doc.Nodes[index], struct{ Visible bool }{true}
	if err := extension(n.Extensions, nodeVisibility, &visibility); err != nil || !visibility.Visible {
		return err
	}
	t := parent.after(nodeTransform(n))
	if n.Mesh != nil {
		if err := r.mesh(n, t); err != nil {
			return err
		}
	}
	for _, child := range n.Children {
		if err := r.node(child, t); err != nil {
			return err
		}
	}
	return nil
}

// pose is how a node places its mesh.
type pose struct {
	transform    transform
	joints       []transform // from the mesh to the scene; they replace transform for the vertices that they weigh on
	morphWeights []float64
}

func (r *reader) mesh(n *gltf.Node, t transform) (err error) {
	mesh := r.doc.Meshes[*n.Mesh]
	at := pose{morphWeights: mesh.Weights}
	if n.Weights != nil {
		at.morphWeights = n.Weights
	}
	if n.Skin != nil {
		if at.joints, err = r.joints(r.doc.Skins[*n.Skin]); err != nil {
			return err
		}
	}
	instances, err := r.instances(n)
	if err != nil {
		return err
	}
	for _, instance := range instances {
		at.transform = t.after(instance)
		for _, p := range mesh.Primitives {
			if err := r.primitive(p, &at); err != nil {
				return err
			}
		}
	}
	return nil
}

// instances returns the transforms of a node's copies of its mesh, within the node.
func (r *reader) instances(n *gltf.Node) ([]transform, error) {
	var table struct{ Attributes map[string]int }
	if err := extension(n.Extensions, instancing, &table); err != nil {
		return nil, err
	}
	var copies []gltf.Node
	for _, name := range []string{"TRANSLATION", "ROTATION", "SCALE"} {
		index, ok := table.Attributes[name]
		if !ok {
			continue
		}
		column, err := r.values(index)
		if err != nil {
			return nil, err
		}
		for len(copies) < column.count() {
			if r.visits++; r.visits > maxNodes {
				return nil, errTooManyNodes
			}
			copies = append(copies, gltf.Node{Scale: gltf.DefaultScale})
		}
		for i := range column.count() {
			c := &copies[i]
			dst := map[string][]float64{"TRANSLATION": c.Translation[:], "ROTATION": c.Rotation[:], "SCALE": c.Scale[:]}[name]
			for k, value := range column.at(i) {
				dst[k] = float64(value)
			}
		}
	}
	if copies == nil {
		return []transform{identity}, nil
	}
	transforms := make([]transform, len(copies))
	for i := range copies {
		transforms[i] = nodeTransform(&copies[i])
	}
	return transforms, nil
}

// joints returns each joint's transform in the scene, after its inverse bind matrix.
func (r *reader) joints(skin *gltf.Skin) ([]transform, error) {
	joints := make([]transform, len(skin.Joints))
	for i, index := range skin.Joints {
		joints[i] = identity
		if skin.InverseBindMatrices != nil {
			matrices, err := r.values(*skin.InverseBindMatrices)
			if err != nil {
				return nil, err
			}
			column := func(k int) terrain.Vec { return vector.FromFloat32([3]float32(matrices.at(i)[4*k:])) }
			joints[i] = transform{column(0), column(1), column(2), column(3)}
		}
		for depth, more := 0, true; more; depth++ {
			if depth > len(r.doc.Nodes) {
				return nil, errTooManyNodes
			}
			joints[i] = nodeTransform(r.doc.Nodes[index]).after(joints[i])
			index, more = r.parents[index]
		}
	}
	return joints, nil
}

// vertexTransforms returns the function that gives a vertex's transform: the node's, or by linear blend skinning its joints'.
func (r *reader) vertexTransforms(p *gltf.Primitive, at *pose) (func(vertex int) transform, error) {
	var sets [][2]*values // of joints and their weights
	for at.joints != nil {
		var set [2]*values
		for k, name := range []string{"JOINTS_", "WEIGHTS_"} {
			var err error
			if set[k], err = r.attribute(p, fmt.Sprint(name, len(sets)), nil); err != nil {
				return nil, err
			}
		}
		if set[0] == nil || set[1] == nil {
			break
		}
		sets = append(sets, set)
	}
	return func(vertex int) transform {
		var sum transform
		total := 0.0
		for _, set := range sets {
			for k, weight := range set[1].at(vertex) {
				if weight > 0 {
					sum, total = sum.plus(at.joints[int(set[0].at(vertex)[k])], float64(weight)), total+float64(weight)
				}
			}
		}
		if total == 0 {
			return at.transform
		}
		return transform{}.plus(sum, 1/total)
	}, nil
}
