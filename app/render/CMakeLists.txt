# Draws maps and their collision, for the canvas and for the command. It needs no widgets and no display.
tileweld_library(tileweld_render . ${PROJECT_SOURCE_DIR}/app)
target_link_libraries(tileweld_render PUBLIC tileweld_formats Qt6::Gui)
tileweld_precompile(tileweld_render <QImage> <QPainter> <QPainterPath> <filesystem> <mutex>)
