"""The benchmark's job as a Blender user scripts it, with the Array and Curve modifiers.

Usage: blender -b --python blender_sweep.py -- PATH.json TILE.obj OUTPUT
"""

import json
import sys
from pathlib import Path

import bpy
import numpy


def z_up(vector: list[float]) -> numpy.ndarray:
    return numpy.array([vector[0], -vector[2], vector[1]])


def add_curve(path_file: str) -> bpy.types.Object:
    points = json.loads(Path(path_file).read_text())["points"]
    data = bpy.data.curves.new("path", "CURVE")
    data.dimensions = "3D"
    spline = data.splines.new("BEZIER")
    spline.use_cyclic_u = True
    spline.bezier_points.add(len(points) - 1)
    for knot, point in zip(spline.bezier_points, points):
        knot.co = z_up(point["position"])
        knot.handle_left = z_up(point["position"]) + z_up(point["in"])
        knot.handle_right = z_up(point["position"]) + z_up(point["out"])
    curve = bpy.data.objects.new("path", data)
    bpy.context.scene.collection.objects.link(curve)
    return curve


def main() -> None:
    path_file, tile_file, output = sys.argv[sys.argv.index("--") + 1 :]
    bpy.ops.wm.read_factory_settings(use_empty=True)
    bpy.ops.wm.obj_import(filepath=tile_file)
    tile = bpy.context.selected_objects[0]
    bpy.context.view_layer.objects.active = tile
    bpy.ops.object.transform_apply()
    array = tile.modifiers.new("repeat", "ARRAY")
    array.fit_type = "FIT_CURVE"
    array.curve = add_curve(path_file)
    array.relative_offset_displace = (0, -1, 0)
    bend = tile.modifiers.new("bend", "CURVE")
    bend.object = array.curve
    bend.deform_axis = "NEG_Y"
    if output.endswith(".obj"):
        bpy.ops.wm.obj_export(filepath=output, export_selected_objects=True)
    else:
        setattr(numpy, "bool", bool)  # Blender 3.4's exporter uses a name that NumPy has dropped.
        bpy.ops.export_scene.gltf(filepath=output, use_selection=True, export_apply=True)


main()
