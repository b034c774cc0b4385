# Compiles the given sources of a target as one unit for each folder. Most of a file's time goes on the Qt templates that
# it shares with its neighbours, so a first build takes a third as long. Private names must be unique in a folder.
function(compile_by_folder target)
    set_target_properties(${target} PROPERTIES UNITY_BUILD ${WARPFIELD_UNITY} UNITY_BUILD_MODE GROUP)
    foreach(source IN LISTS ARGN)
        cmake_path(GET source PARENT_PATH folder)
        cmake_path(RELATIVE_PATH folder BASE_DIRECTORY ${PROJECT_SOURCE_DIR})
        string(MAKE_C_IDENTIFIER ${folder} group)
        set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
    endforeach()
endfunction()
