add_executable(warpfield
    bench.cpp
    command_line.cpp
    devices.cpp
    help.cpp
    list.cpp
    main.cpp
    progress_bar.cpp
    run.cpp
    window.cpp)
target_compile_definitions(warpfield PRIVATE WARPFIELD_VERSION="${PROJECT_VERSION}")
target_link_libraries(warpfield PRIVATE warpfield_ui)
target_precompile_headers(warpfield REUSE_FROM warpfield_ui)
