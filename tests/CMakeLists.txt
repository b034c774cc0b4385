find_package(Qt6 REQUIRED COMPONENTS Test)
pkg_check_modules(Highway REQUIRED IMPORTED_TARGET libhwy)

set(suites
    app/command_line_test.cpp
    engine/parameters_test.cpp
    engine/session_test.cpp
    kernels/relax_test.cpp
    ui/window_test.cpp)

add_executable(warpfield-tests ${suites} support/suite.cpp support/window_driver.cpp)
set_target_properties(warpfield-tests PROPERTIES AUTOMOC ON)
target_link_libraries(warpfield-tests PRIVATE warpfield_ui Qt6::Test PkgConfig::Highway)
target_precompile_headers(warpfield-tests PRIVATE <QtWidgets> <QTest>)
add_dependencies(warpfield-tests warpfield)

foreach(file IN LISTS suites)
    file(STRINGS ${file} line REGEX "^WARPFIELD_SUITE")
    string(REGEX REPLACE ".*\\((.*)\\)" "\\1" suite ${line})
    add_test(NAME ${suite} COMMAND warpfield-tests ${suite})
endforeach()
