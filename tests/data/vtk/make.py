"""Writes the files in this folder with meshio 5.0 and VTK 9.1. Run it here.

Each holds a bar of 3 × 1 × 1 m with T = 1000 + 100x + 10y + z on its points, and kappa = i + 1 on cell i. The bar
is a hexahedron, two prisms, and a cube of five pyramids and two tetrahedra. A quadrangle covers its left end, and two
triangles its right. mat_id is 1 and 2 on those ends, and 3, 4 and 5 in the three cubes.
"""

import meshio
import numpy as np
import vtk
from numpy.typing import NDArray
from vtk.util.numpy_support import numpy_to_vtk

# Point 4x + k is corner k of the square at x, and point 16 is the middle of the last cube.
POINTS = np.array([(x, y, z) for x in range(4) for y, z in ((0, 0), (1, 0), (1, 1), (0, 1))] + [(2.5, 0.5, 0.5)])
CELLS: list[tuple[str, list[int], int]] = [
    ("quad", [0, 1, 2, 3], 1),
    ("hexahedron", [0, 1, 2, 3, 4, 5, 6, 7], 3),
    ("wedge", [4, 9, 8, 7, 10, 11], 4),
    ("wedge", [4, 5, 9, 7, 6, 10], 4),
    ("triangle", [12, 13, 14], 2),
    ("pyramid", [8, 9, 10, 11, 16], 5),
    ("pyramid", [8, 12, 13, 9, 16], 5),
    ("tetra", [12, 14, 13, 16], 5),
    ("pyramid", [9, 13, 14, 10, 16], 5),
    ("pyramid", [10, 14, 15, 11, 16], 5),
    ("pyramid", [11, 15, 12, 8, 16], 5),
    ("tetra", [12, 15, 14, 16], 5),
    ("triangle", [12, 14, 15], 2),
]
TYPES = {"triangle": 5, "quad": 9, "tetra": 10, "hexahedron": 12, "wedge": 13, "pyramid": 14}
GRADIENT = np.array([100.0, 10.0, 1.0])


def write_with_meshio() -> None:
    mesh = meshio.Mesh(
        POINTS,
        [(kind, np.array([nodes])) for kind, nodes, _ in CELLS],
        point_data={"T": 1000 + POINTS @ GRADIENT, "velocity": POINTS},
        cell_data={"kappa": [np.array([i + 1.0]) for i in range(len(CELLS))],
                   "mat_id": [np.array([tag]) for _, _, tag in CELLS]})
    meshio.vtu.write("meshio-text.vtu", mesh, binary=False)
    for compression in (None, "zlib", "lzma"):
        meshio.vtu.write(f"meshio-{compression or 'base64'}.vtu", mesh, compression=compression)
    meshio.vtk.write("meshio-42-binary.vtk", mesh, fmt_version="4.2", binary=True)
    meshio.vtk.write("meshio-51-text.vtk", mesh, fmt_version="5.1", binary=False)
    meshio.vtk.write("meshio-51-binary.vtk", mesh, fmt_version="5.1", binary=True)


def named(name: str, values: NDArray[np.generic]) -> vtk.vtkDataArray:
    array = numpy_to_vtk(values, deep=True)
    array.SetName(name)
    return array


def grid_of(points: NDArray[np.float64], cells: list[tuple[int, list[int], int]]) -> vtk.vtkUnstructuredGrid:
    grid = vtk.vtkUnstructuredGrid()
    grid.SetPoints(vtk.vtkPoints())
    grid.GetPoints().SetData(named("Points", points.astype(np.float32)))
    for kind, nodes, _ in cells:
        grid.InsertNextCell(kind, len(nodes), nodes)
    grid.GetPointData().SetScalars(named("T", 1000 + points @ GRADIENT))
    grid.GetPointData().SetVectors(named("velocity", points.astype(np.float32)))
    grid.GetCellData().AddArray(named("kappa", np.arange(1, len(cells) + 1, dtype=np.float32)))
    grid.GetCellData().AddArray(named("mat_id", np.array([tag for _, _, tag in cells], dtype=np.uint8)))
    note = vtk.vtkStringArray()
    note.SetName("note")
    note.InsertNextValue("A text that is long enough to need two bytes for its length in a legacy file.")
    grid.GetFieldData().AddArray(note)
    grid.GetFieldData().AddArray(named("left end", np.array([1, 2], dtype=np.int16)))
    grid.GetPoints().GetData().GetRange(-1)  # This leaves information on the array, as ParaView does.
    return grid


def write(writer: vtk.vtkAlgorithm, grid: vtk.vtkUnstructuredGrid, name: str, options: str, **values: int) -> None:
    writer.SetInputData(grid)
    writer.SetFileName(name)
    for option in options.split():
        getattr(writer, option)()
    for setting, value in values.items():
        getattr(writer, "Set" + setting)(value)
    writer.Write()


def write_with_vtk() -> None:
    bar = grid_of(POINTS, [(TYPES[kind], nodes, tag) for kind, nodes, tag in CELLS])
    for name, options in {
        "text": "SetDataModeToAscii",
        "base64": "SetDataModeToBinary SetCompressorTypeToNone SetByteOrderToBigEndian",
        "base64-lzma": "SetDataModeToBinary SetCompressorTypeToLZMA SetHeaderTypeToUInt64",
        "appended": "SetCompressorTypeToNone SetHeaderTypeToUInt64",
        "appended-lz4": "SetCompressorTypeToLZ4",
        "raw": "EncodeAppendedDataOff SetCompressorTypeToNone",
        "raw-zlib": "EncodeAppendedDataOff SetHeaderTypeToUInt64 SetByteOrderToBigEndian",
    }.items():
        write(vtk.vtkXMLUnstructuredGridWriter(), bar, f"vtk-{name}.vtu", options, BlockSize=104)
    for version in (42, 51):
        for name, option in (("text", "SetFileTypeToASCII"), ("binary", "SetFileTypeToBinary")):
            write(vtk.vtkUnstructuredGridWriter(), bar, f"vtk-{version}-{name}.vtk", option, FileVersion=version)

    cutter = vtk.vtkExtractUnstructuredGridPiece()
    cutter.SetInputData(bar)
    writer = vtk.vtkXMLUnstructuredGridWriter()
    writer.SetInputConnection(cutter.GetOutputPort())
    writer.SetNumberOfPieces(3)
    writer.SetFileName("pieces.vtu")
    writer.Write()

    # The first cube as a voxel with a pixel on its left, and the second as a hexahedron of second order.
    corners = [4, 5, 6, 7, 8, 9, 10, 11]
    edges = [(4, 5), (5, 6), (6, 7), (7, 4), (8, 9), (9, 10), (10, 11), (11, 8), (4, 8), (5, 9), (6, 10), (7, 11)]
    points = np.vstack([POINTS[:12], [(POINTS[a] + POINTS[b]) / 2 for a, b in edges]])
    cells = [(vtk.VTK_VOXEL, [0, 4, 1, 5, 3, 7, 2, 6], 3), (vtk.VTK_PIXEL, [0, 1, 3, 2], 1),
             (vtk.VTK_QUADRATIC_HEXAHEDRON, corners + list(range(12, 24)), 4)]
    write(vtk.vtkXMLUnstructuredGridWriter(), grid_of(points, cells), "voxel-and-order2.vtu", "")


write_with_meshio()
write_with_vtk()
