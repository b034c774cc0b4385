find_package(Qt6 REQUIRED COMPONENTS Test)
find_package(tomlplusplus REQUIRED)
pkg_check_modules(Highway REQUIRED IMPORTED_TARGET libhwy)

file(GLOB_RECURSE suites CONFIGURE_DEPENDS *_test.cpp)
file(GLOB support CONFIGURE_DEPENDS support/*.cpp)
add_executable(warpfield-tests ${suites} ${support})
file(GLOB together app/*.cpp engine/*.cpp engine/mesh/*.cpp support/*.cpp ui/*.cpp) # Those of the kernels open rival namespaces.
compile_by_folder(warpfield-tests ${together})
set_target_properties(warpfield-tests PROPERTIES AUTOMOC ON)
target_link_libraries(warpfield-tests PRIVATE warpfield_commands Qt6::Test PkgConfig::Highway tomlplusplus::tomlplusplus)
# They take longer to optimise than to run. And GCC takes a .cpp file that a unit includes for a header.
target_compile_options(warpfield-tests PRIVATE -O1 $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
target_precompile_headers(warpfield-tests PRIVATE <QtWidgets> <QTest>)
file(GLOB meshes CONFIGURE_DEPENDS data/*.msh data/vtk/*.vt?)
qt_add_resources(warpfield-tests meshes PREFIX / BASE ${CMAKE_CURRENT_SOURCE_DIR} FILES ${meshes} OPTIONS --no-compress)
file(GLOB_RECURSE release1 CONFIGURE_DEPENDS data/release-1/*)
qt_add_resources(warpfield-tests release1 PREFIX / BASE ${CMAKE_CURRENT_SOURCE_DIR} FILES ${release1})
file(GLOB answers CONFIGURE_DEPENDS data/exercises/*/*.cu)
qt_add_resources(warpfield-tests answers PREFIX / BASE ${CMAKE_CURRENT_SOURCE_DIR} FILES ${answers})
add_dependencies(warpfield-tests warpfield)
# The program starts processes and opens windows too, so under a sanitizer it needs the same help as the tests.
target_sources(warpfield PRIVATE $<$<CONFIG:Checked>:${CMAKE_CURRENT_SOURCE_DIR}/support/sanitizers.cpp>)
if(WARPFIELD_HAS_CUDA)
    add_library(warpfield_test_kernels OBJECT support/spoil_gpu.cu support/textbook_trials.cu)
    target_include_directories(warpfield_test_kernels PRIVATE ${PROJECT_SOURCE_DIR})
    target_link_libraries(warpfield-tests PRIVATE warpfield_test_kernels)
endif()

add_subdirectory(fuzz)

# The window's suites come first. On a GPU server they can stall after the others; see docs/architecture.md.
file(GLOB in_order ui/*_test.cpp)
list(APPEND in_order ${suites})
list(REMOVE_DUPLICATES in_order)
foreach(file IN LISTS in_order)
    file(STRINGS ${file} line REGEX "^WARPFIELD_SUITE")
    string(REGEX REPLACE ".*\\((.*)\\)" "\\1" suite ${line})
    add_test(NAME ${suite} COMMAND warpfield-tests ${suite})
    set_tests_properties(${suite} PROPERTIES SKIP_RETURN_CODE 77)
    if(file MATCHES "/ui/[a-z_]+.cpp$") # Windows would take the focus from each other.
        set_tests_properties(${suite} PROPERTIES RESOURCE_LOCK display)
    endif()
endforeach()
# Open MPI never frees much of its memory.
set_tests_properties(MpiTest PROPERTIES ENVIRONMENT ASAN_OPTIONS=detect_leaks=0)

add_test(NAME ToolkitTest
    COMMAND ${CMAKE_COMMAND} -DFOLDER=${CMAKE_CURRENT_BINARY_DIR}/toolkit -P ${CMAKE_CURRENT_SOURCE_DIR}/toolkit.cmake)
