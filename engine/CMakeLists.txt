find_package(tomlplusplus REQUIRED)
pkg_check_modules(XxHash REQUIRED IMPORTED_TARGET libxxhash)

add_library(warpfield_engine STATIC
    binding.cpp
    devices.cpp
    engine.cpp
    frame.cpp
    history.cpp
    meanings.cpp
    output_file.cpp
    parameter_table.cpp
    parameters.cpp
    scenes.cpp
    session.cpp
    text.cpp
    bench/measurement.cpp
    bench/relax_bench.cpp
    relax/field_data.cpp
    relax/relaxation.cpp
    relax/relaxation_display.cpp)
set_target_properties(warpfield_engine PROPERTIES AUTOMOC ON)
target_link_libraries(warpfield_engine
    PUBLIC warpfield_kernels Qt6::Core
    PRIVATE tomlplusplus::tomlplusplus PkgConfig::XxHash)

file(GLOB scenes CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/resources/scenes/*.toml)
qt_add_resources(warpfield_engine scenes PREFIX / BASE ${PROJECT_SOURCE_DIR}/resources FILES ${scenes})

target_precompile_headers(warpfield_engine PRIVATE <QtCore>)
