# hypre needs MPI, which the desktop program must not link, so `bench solve` runs it as a program of its own.
find_library(HYPRE_LIBRARY HYPRE)
find_path(HYPRE_INCLUDE_DIR HYPRE_struct_ls.h PATH_SUFFIXES hypre)
if(MPI_CXX_FOUND AND HYPRE_LIBRARY AND HYPRE_INCLUDE_DIR)
    add_executable(warpfield-pfmg pfmg.cpp)
    target_include_directories(warpfield-pfmg SYSTEM PRIVATE ${HYPRE_INCLUDE_DIR})
    target_link_libraries(warpfield-pfmg PRIVATE ${HYPRE_LIBRARY} MPI::MPI_CXX)
endif()
