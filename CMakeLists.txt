cmake_minimum_required(VERSION 3.25)
project(Warpfield VERSION 0.2.0 LANGUAGES CXX)

option(WARPFIELD_CUDA "Build the CUDA back end if nvcc is found" ON)
option(WARPFIELD_EVERY_GPU "Build for every family of GPU that the toolkit knows, not for this machine's alone" OFF)
option(WARPFIELD_NATIVE_BASELINE "Build the benchmark's serial loop with -march=native" ON)
option(WARPFIELD_WERROR "Treat warnings as errors" OFF)
option(WARPFIELD_UNITY "Compile the files of a folder as one unit; turn it off for quicker edits" ON)
option(WARPFIELD_TESTS "Build the tests" ON)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_COMPILE_WARNING_AS_ERROR ${WARPFIELD_WERROR})
if(NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

include(cmake/Cuda.cmake)
include(cmake/Unity.cmake)
find_package(PkgConfig REQUIRED)
find_package(Qt6 6.4 REQUIRED COMPONENTS Core Widgets OpenGLWidgets PrintSupport Svg)
set(MPI_CXX_SKIP_MPICXX ON)
find_package(MPI QUIET COMPONENTS CXX)

include_directories(${PROJECT_SOURCE_DIR})
# A fused multiply-add rounds once where the code says twice, which would cost us equal bits everywhere.
add_compile_options(
    "$<$<COMPILE_LANGUAGE:CXX>:-Wall;-Wextra;-Wpedantic;-Wno-missing-field-initializers;-ffp-contract=off;-fno-math-errno>"
    "$<$<COMPILE_LANGUAGE:CUDA>:--expt-relaxed-constexpr;--fmad=false;-Wno-deprecated-gpu-targets;-Xcompiler=-Wall,-Wextra,-Wno-missing-field-initializers,-ffp-contract=off>")
# GCC 13 and 14 suspect every lookup by a temporary name of returning a reference into that name.
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION MATCHES "^1[34]\\.")
    add_compile_options($<$<COMPILE_LANGUAGE:CXX>:-Wno-dangling-reference>)
endif()

# Each layer links only the one below it.
add_subdirectory(kernels)
add_compile_options($<$<AND:$<COMPILE_LANGUAGE:CXX>,$<CONFIG:Release>>:-O2>) # -O3 gains only in the kernels.
add_subdirectory(engine)
add_subdirectory(ui)
add_subdirectory(app)
add_subdirectory(bench)
add_subdirectory(packaging)
if(WARPFIELD_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
