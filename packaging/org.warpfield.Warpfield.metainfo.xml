<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>org.warpfield.Warpfield</id>
  <name>Warpfield</name>
  <summary>Solve heat conduction and radiation live, on the GPU or the CPU</summary>
  <metadata_license>CC0-1.0</metadata_license>
  <project_license>GPL-3.0-or-later</project_license>
  <description>
    <p>
      Warpfield relaxes a plate on which you can draw, and casts Monte Carlo rays through a tetrahedral mesh, while
      you change the mesh size, the block size and the launch mode. It comes with lessons on GPU programming and
      numerical methods, and exports pictures and data for reports. It needs no GPU.
    </p>
  </description>
  <launchable type="desktop-id">warpfield.desktop</launchable>
  <provides>
    <binary>warpfield</binary>
  </provides>
  <content_rating type="oars-1.1"/>
</component>
