# Each layer may use only those before it. Up to `collision` they are free of Qt.
find_package(Threads REQUIRED)

tileweld_library(tileweld_base base)
target_link_libraries(tileweld_base PUBLIC Threads::Threads)

tileweld_library(tileweld_geometry geometry)
target_link_libraries(tileweld_geometry PUBLIC tileweld_base)
if(MSVC OR CMAKE_SIZEOF_VOID_P LESS 8)
    # For 128-bit integers.
    find_package(Boost 1.74 REQUIRED)
    target_link_libraries(tileweld_geometry PUBLIC Boost::boost)
endif()

tileweld_library(tileweld_map map)
target_link_libraries(tileweld_map PUBLIC tileweld_geometry)

tileweld_library(tileweld_collision collision)
target_link_libraries(tileweld_collision PUBLIC tileweld_map)

add_subdirectory(io)
add_subdirectory(api)
if(PROJECT_IS_TOP_LEVEL OR TILEWELD_BUILD_EDITOR OR TILEWELD_BUILD_TESTS)
    add_subdirectory(export)
endif()
