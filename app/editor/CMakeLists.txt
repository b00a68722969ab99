find_package(box2d 2.4.1 REQUIRED)

tileweld_library(tileweld_editor . ${PROJECT_SOURCE_DIR}/app)
set_target_properties(tileweld_editor PROPERTIES AUTOMOC ON)
target_link_libraries(tileweld_editor PUBLIC
    tileweld_render tileweld_edit tileweld_analysis tileweld_export Qt6::Widgets Qt6::Svg box2d::box2d)
tileweld_precompile(tileweld_editor <QtWidgets> <filesystem>)

set(resourceRoot ${PROJECT_SOURCE_DIR}/resources)
file(GLOB_RECURSE resources CONFIGURE_DEPENDS ${resourceRoot}/icons/* ${resourceRoot}/manual/*
    ${resourceRoot}/samples/*)
qt_add_resources(tileweld_editor resources PREFIX / BASE ${resourceRoot} FILES ${resources} ${resourceRoot}/NOTICES.md)
# Its table of pages gives the manual's order.
qt_add_resources(tileweld_editor readme PREFIX / BASE ${PROJECT_SOURCE_DIR} FILES ${PROJECT_SOURCE_DIR}/README.md)

add_executable(tileweld main.cpp)
target_link_libraries(tileweld PRIVATE tileweld_editor)
target_compile_definitions(tileweld PRIVATE TILEWELD_VERSION="${PROJECT_VERSION}")
tileweld_compile_options(tileweld)
set_target_properties(tileweld PROPERTIES
    WIN32_EXECUTABLE ON
    MACOSX_BUNDLE ON
    MACOSX_BUNDLE_BUNDLE_NAME Tileweld
    MACOSX_BUNDLE_GUI_IDENTIFIER tileweld.editor
    MACOSX_BUNDLE_BUNDLE_VERSION ${PROJECT_VERSION}
    MACOSX_BUNDLE_SHORT_VERSION_STRING ${PROJECT_VERSION})

# Widgets gain nothing from -O3, which is much slower to compile.
tileweld_optimize_less(tileweld_editor $<$<CONFIG:Release>:-O2>)
