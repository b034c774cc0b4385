# Compiled in every build, so that it cannot break unnoticed, but linked only by the preset `fuzz`.
add_library(warpfield_fuzz_readers OBJECT readers.cpp)
target_link_libraries(warpfield_fuzz_readers PUBLIC warpfield_engine)
if(CMAKE_BUILD_TYPE STREQUAL Fuzz)
    add_executable(warpfield-fuzz)
    target_link_libraries(warpfield-fuzz PRIVATE warpfield_fuzz_readers)
    target_link_options(warpfield-fuzz PRIVATE -fsanitize=fuzzer)
endif()
