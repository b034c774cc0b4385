// gmsh -3 brick.geo -format msh22|msh41 [-bin] [-order 2]
SetFactory("OpenCASCADE");
Box(1) = {0, 0, 0, 2, 1, 1};
Physical Surface("hot floor") = {5};
Physical Surface("rest") = {1, 2, 3, 4};
Physical Volume("gas") = {1};
Physical Volume("all") = {1};
Mesh.MeshSizeMin = 1;
