// gmsh -3 slivers.geo -format msh41 -bin
// A concave, curved chamber, left unoptimised so that it keeps its slivers.
SetFactory("OpenCASCADE");
Box(1) = {0, 0, 0, 2, 1, 1};
Cylinder(2) = {1, -1, 0.7, 0, 3, 0, 0.45};
Sphere(3) = {0.35, 0.5, 0.4, 0.2};
BooleanDifference{Volume{1}; Delete;}{Volume{2, 3}; Delete;}
Mesh.MeshSizeMax = 0.2;
Mesh.Optimize = 0;
