find_package(Qt6 6.2 REQUIRED COMPONENTS Widgets Svg)

add_subdirectory(render)
add_subdirectory(editor)
add_subdirectory(cli)
if(UNIX AND NOT CMAKE_CROSSCOMPILING)
    add_subdirectory(clidocs)
endif()
