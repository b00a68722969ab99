# Each layer may use only those before it, which the lint checks.
find_package(Threads REQUIRED)
tileweld_find_headers(boost boost/multiprecision/cpp_int.hpp)
# Boost before 1.81 uses what newer versions of libc++ hide.
target_compile_definitions(TileweldFound::boost INTERFACE _LIBCPP_ENABLE_CXX17_REMOVED_UNARY_BINARY_FUNCTION)
tileweld_find_headers(json nlohmann/json.hpp)
# LDtk's noise uses libnoise's table of gradients, which is a header.
tileweld_find_headers(noise vectortable.h PATH_SUFFIXES libnoise noise)

function(tileweld_layer name)
    tileweld_library(tileweld_${name} ${PROJECT_SOURCE_DIR}/core/tileweld/${name} ${PROJECT_SOURCE_DIR}/core)
    target_link_libraries(tileweld_${name} PUBLIC ${ARGN})
endfunction()

# The slim build is these and the api.
tileweld_layer(base Threads::Threads TileweldFound::boost)
tileweld_layer(geometry tileweld_base)
tileweld_layer(grid tileweld_geometry)
tileweld_layer(weld tileweld_grid)
tileweld_layer(model tileweld_grid)
tileweld_layer(collision tileweld_model tileweld_weld)
tileweld_layer(autolayer tileweld_collision PRIVATE TileweldFound::noise)
tileweld_layer(navigation tileweld_collision)
tileweld_layer(runtime tileweld_autolayer PRIVATE TileweldFound::json)

if(NOT TILEWELD_SLIM)
    add_subdirectory(tileweld/formats)
endif()
add_subdirectory(tileweld/api)

# A game that builds the library needs none of these.
if(NOT TILEWELD_SLIM AND (PROJECT_IS_TOP_LEVEL OR TILEWELD_BUILD_EDITOR OR TILEWELD_BUILD_TESTS))
    tileweld_layer(edit tileweld_collision)
    tileweld_layer(rules tileweld_edit tileweld_autolayer)
    tileweld_layer(analysis tileweld_rules tileweld_navigation)
    tileweld_layer(export tileweld_formats tileweld_analysis tileweld_runtime)
endif()
