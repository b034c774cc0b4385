find_library(QCUSTOMPLOT_LIBRARY QCustomPlotQt6 REQUIRED)

add_library(warpfield_ui STATIC
    control_panel.cpp
    curve_plot.cpp
    export_menu.cpp
    exports.cpp
    field_view.cpp
    figure.cpp
    gl_canvas.cpp
    image_canvas.cpp
    main_window.cpp
    parameter_editor.cpp
    preparation.cpp
    readout_panel.cpp
    results_panel.cpp
    settings_model.cpp
    shading.cpp
    status_bar.cpp
    table_panel.cpp
    theme.cpp
    timing_plot.cpp
    tool_bar.cpp
    view_bar.cpp
    window_bench.cpp)
set_target_properties(warpfield_ui PROPERTIES AUTOMOC ON)
target_compile_definitions(warpfield_ui PUBLIC QCUSTOMPLOT_USE_LIBRARY)
target_link_libraries(warpfield_ui
    PUBLIC warpfield_engine Qt6::Widgets Qt6::OpenGLWidgets Qt6::PrintSupport ${QCUSTOMPLOT_LIBRARY})

set(resources ${PROJECT_SOURCE_DIR}/resources)
file(GLOB looks CONFIGURE_DEPENDS ${resources}/colours/*.txt ${resources}/shaders/* ${resources}/style.qss)
qt_add_resources(warpfield_ui looks PREFIX / BASE ${resources} FILES ${looks})

target_precompile_headers(warpfield_ui PRIVATE <QtWidgets>)
