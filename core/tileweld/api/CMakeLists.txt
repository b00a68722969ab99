# Tileweld::core, the library for games. Installed, it is shared, so that a game needs none of our
# libraries' development files. Inside a game's own build it is static.
if(PROJECT_IS_TOP_LEVEL AND NOT TILEWELD_SANITIZE AND NOT EMSCRIPTEN)
    set(type SHARED)
else()
    set(type STATIC)
endif()

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp *.h)
add_library(tileweld_core ${type} ${sources})
add_library(Tileweld::core ALIAS tileweld_core)
target_include_directories(tileweld_core PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/core/include>)
target_compile_features(tileweld_core PUBLIC cxx_std_17)
target_link_libraries(tileweld_core PRIVATE tileweld_runtime tileweld_navigation)
if(TILEWELD_SLIM)
    target_compile_definitions(tileweld_core PRIVATE TILEWELD_SLIM)
else()
    target_link_libraries(tileweld_core PRIVATE tileweld_formats)
endif()
tileweld_compile_options(tileweld_core)
if(EMSCRIPTEN AND PROJECT_IS_TOP_LEVEL)
    add_subdirectory(web)
endif()
if(type STREQUAL "STATIC")
    return()
endif()

# A new field changes a struct's size, so each minor version has a binary interface of its own.
set_target_properties(tileweld_core PROPERTIES
    EXPORT_NAME core OUTPUT_NAME tileweld-core DEFINE_SYMBOL TILEWELD_EXPORTS
    VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
if(WIN32)
    set_target_properties(tileweld_core PROPERTIES PREFIX "") # As other languages look for it.
endif()
if(CMAKE_EXECUTABLE_FORMAT STREQUAL "ELF")
    target_link_options(tileweld_core PRIVATE LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
    set_property(TARGET tileweld_core APPEND PROPERTY LINK_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
endif()

include(CMakePackageConfigHelpers)
include(GNUInstallDirs)
set(package ${CMAKE_INSTALL_LIBDIR}/cmake/Tileweld)
write_basic_package_version_file(TileweldConfigVersion.cmake COMPATIBILITY SameMajorVersion)
install(TARGETS tileweld_core EXPORT Tileweld INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY ${PROJECT_SOURCE_DIR}/core/include/ TYPE INCLUDE)
install(EXPORT Tileweld NAMESPACE Tileweld:: FILE TileweldTargets.cmake DESTINATION ${package})
install(FILES TileweldConfig.cmake TileweldBake.cmake ${CMAKE_CURRENT_BINARY_DIR}/TileweldConfigVersion.cmake
    DESTINATION ${package})
include(TileweldBake.cmake)
