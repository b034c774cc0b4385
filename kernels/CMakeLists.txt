find_package(TBB REQUIRED)
pkg_check_modules(Highway REQUIRED IMPORTED_TARGET libhwy)

add_library(warpfield_kernels STATIC
    error.cpp
    cpu/host.cpp
    cpu/workers.cpp
    rays/caster.cpp
    rays/cpu_caster.cpp
    rays/enclosure.cpp
    rays/literal.cpp
    rays/mesh.cpp
    rays/mrg32k3a.cpp
    rays/shapes.cpp
    rays/slice.cpp
    relax/cpu_baselines.cpp
    relax/cpu_simd.cpp
    relax/cpu_solver.cpp
    relax/literal_loop.cpp
    relax/plate.cpp
    relax/solver.cpp)
target_link_libraries(warpfield_kernels PRIVATE TBB::tbb PkgConfig::Highway)

if(WARPFIELD_HAS_CUDA)
    target_sources(warpfield_kernels PRIVATE
        cuda/gpu.cu
        cuda/handles.cpp
        cuda/interop.cpp
        rays/cuda_caster.cu
        rays/cuda_literal.cu
        rays/cuda_slice.cu
        relax/cuda_baselines.cu
        relax/cuda_solver.cu
        relax/patches.cu
        relax/simple.cu
        relax/strips.cu)
    target_link_libraries(warpfield_kernels PRIVATE CUDA::cudart_static)
    # Built but not linked, so that the CPU-only build cannot break unnoticed.
    add_library(warpfield_without_cuda OBJECT cuda/absent.cpp)
else()
    target_sources(warpfield_kernels PRIVATE cuda/absent.cpp)
endif()

# The physics header takes wide vectors but is always inlined, so their calling convention does not matter.
set_source_files_properties(relax/cpu_simd.cpp PROPERTIES COMPILE_OPTIONS -Wno-psabi)
# A ray has no use for subnormal numbers, and minding them costs instructions in every cell.
set_source_files_properties(rays/cuda_caster.cu PROPERTIES COMPILE_OPTIONS --ftz=true)
# The baseline gets every help that a compiler can give.
set_source_files_properties(relax/literal_loop.cpp PROPERTIES COMPILE_OPTIONS
    "-O3;-ffp-contract=fast;$<$<BOOL:${WARPFIELD_NATIVE_BASELINE}>:-march=native>")
