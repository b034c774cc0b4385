find_package(tomlplusplus REQUIRED)
pkg_check_modules(MuParser REQUIRED IMPORTED_TARGET muparser)
pkg_check_modules(XxHash REQUIRED IMPORTED_TARGET libxxhash)

add_library(warpfield_engine STATIC
    binding.cpp
    devices.cpp
    engine.cpp
    formula.cpp
    frame.cpp
    history.cpp
    meanings.cpp
    output_file.cpp
    parameter_rows.cpp
    parameters.cpp
    scenes.cpp
    session.cpp
    text.cpp
    bench/measurement.cpp
    bench/ray_bench.cpp
    bench/relax_bench.cpp
    rays/bindings.cpp
    rays/findings.cpp
    rays/gas.cpp
    rays/geometry.cpp
    rays/gmsh_input.cpp
    rays/gmsh_reader.cpp
    rays/orbit_view.cpp
    rays/parameter_rows.cpp
    rays/radiation.cpp
    rays/radiation_display.cpp
    rays/radiation_results.cpp
    rays/writers.cpp
    relax/field_data.cpp
    relax/parameter_rows.cpp
    relax/relaxation.cpp
    relax/relaxation_display.cpp)
set_target_properties(warpfield_engine PROPERTIES AUTOMOC ON)
target_link_libraries(warpfield_engine
    PUBLIC warpfield_kernels Qt6::Core
    PRIVATE tomlplusplus::tomlplusplus PkgConfig::MuParser PkgConfig::XxHash)

file(GLOB scenes CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/resources/scenes/*.toml)
qt_add_resources(warpfield_engine scenes PREFIX / BASE ${PROJECT_SOURCE_DIR}/resources FILES ${scenes})

target_precompile_headers(warpfield_engine PRIVATE <QtCore>)
