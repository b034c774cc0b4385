find_package(Qt6 REQUIRED COMPONENTS Test)
pkg_check_modules(Highway REQUIRED IMPORTED_TARGET libhwy)

set(suites
    app/command_line_test.cpp
    engine/gmsh_test.cpp
    engine/parameters_test.cpp
    engine/radiation_test.cpp
    engine/session_test.cpp
    kernels/relax_test.cpp
    kernels/walk_test.cpp
    ui/ray_window_test.cpp
    ui/window_test.cpp)

add_executable(warpfield-tests ${suites} support/suite.cpp support/window_driver.cpp)
set_target_properties(warpfield-tests PROPERTIES AUTOMOC ON)
target_link_libraries(warpfield-tests PRIVATE warpfield_ui Qt6::Test PkgConfig::Highway)
target_precompile_headers(warpfield-tests PRIVATE <QtWidgets> <QTest>)
file(GLOB meshes CONFIGURE_DEPENDS data/*.msh)
qt_add_resources(warpfield-tests meshes PREFIX / BASE ${CMAKE_CURRENT_SOURCE_DIR} FILES ${meshes} OPTIONS --no-compress)
add_dependencies(warpfield-tests warpfield)

foreach(file IN LISTS suites)
    file(STRINGS ${file} line REGEX "^WARPFIELD_SUITE")
    string(REGEX REPLACE ".*\\((.*)\\)" "\\1" suite ${line})
    add_test(NAME ${suite} COMMAND warpfield-tests ${suite})
endforeach()
