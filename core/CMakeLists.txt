# Each layer may use only those before it, which the lint checks.
find_package(Threads REQUIRED)
find_package(Boost 1.74 REQUIRED)
tileweld_find_library(utf8proc HEADER utf8proc.h NAMES utf8proc)

function(tileweld_layer name)
    tileweld_library(tileweld_${name} ${PROJECT_SOURCE_DIR}/core/tileweld/${name} ${PROJECT_SOURCE_DIR}/core)
    target_link_libraries(tileweld_${name} PUBLIC ${ARGN})
endfunction()

tileweld_layer(base Threads::Threads Boost::boost TileweldFound::utf8proc)
tileweld_layer(geometry tileweld_base)
tileweld_layer(grid tileweld_geometry)
tileweld_layer(weld tileweld_grid)
tileweld_layer(model tileweld_grid)
tileweld_layer(collision tileweld_model tileweld_weld)
add_subdirectory(tileweld/formats)
add_subdirectory(tileweld/api)

# A game that builds the library needs none of these.
if(PROJECT_IS_TOP_LEVEL OR TILEWELD_BUILD_EDITOR OR TILEWELD_BUILD_TESTS)
    tileweld_layer(edit tileweld_collision)
    tileweld_layer(rules tileweld_edit)
    # LDtk's noise uses libnoise's table of gradients, which is a header.
    find_path(TILEWELD_NOISE_INCLUDE_DIR vectortable.h PATH_SUFFIXES libnoise noise REQUIRED)
    mark_as_advanced(TILEWELD_NOISE_INCLUDE_DIR)
    target_include_directories(tileweld_rules SYSTEM PRIVATE ${TILEWELD_NOISE_INCLUDE_DIR})
    tileweld_layer(analysis tileweld_rules)
    tileweld_layer(export tileweld_formats tileweld_analysis)
endif()
