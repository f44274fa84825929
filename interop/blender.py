"""Imports a .glb, reports what Blender made of it, and renders it: blender.py -- MESH REPORT PICTURE."""
import json
import math
import os
import sys

import bmesh
import bpy
import numpy

if "bool" not in vars(numpy):
    numpy.bool = bool  # Blender 3.4's importer needs this alias, which Debian 12's NumPy lacks

source, report, picture = map(os.path.abspath, sys.argv[sys.argv.index("--") + 1:])
bpy.ops.wm.read_factory_settings(use_empty=True)
bpy.ops.import_scene.gltf(filepath=source)
scene = bpy.context.scene
ground = scene.objects[0]


def gltf_axes(vertex):
    x, y, z = ground.matrix_world @ vertex.co
    return [x, z, -y]


mesh = bmesh.new()
mesh.from_mesh(ground.data)
with open(report, "w") as file:
    json.dump({
        "triangles": len(mesh.faces),
        "vertices": [gltf_axes(v) for v in list(mesh.verts)[::37]],
        "rim": [gltf_axes(e.verts[0]) for e in mesh.edges if not e.is_manifold],
        "colors": [layer.name for layer in ground.data.color_attributes],
    }, file)

# The camera looks down on latitude 20, longitude 30 with north up.
bpy.ops.object.camera_add(rotation=(math.radians(70), 0, math.radians(30)))
scene.camera = bpy.context.object
scene.camera.location = scene.camera.rotation_euler.to_matrix().col[2] * 2100
scene.camera.data.clip_end = 5000
bpy.ops.object.light_add(type="SUN", rotation=(math.radians(55), 0, math.radians(-10)))
bpy.context.object.data.energy = 3
scene.render.engine = "CYCLES"
scene.cycles.samples = 8
scene.cycles.use_denoising = False
scene.view_settings.view_transform = "Standard"
scene.render.resolution_x = scene.render.resolution_y = 640
scene.render.filepath = picture
bpy.ops.render.render(write_still=True)
