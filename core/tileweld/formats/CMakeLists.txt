find_package(nlohmann_json 3.10 REQUIRED)
find_package(pugixml REQUIRED)
find_package(ZLIB REQUIRED)
tileweld_find_library(zstd HEADER zstd.h NAMES zstd zstd_static)
find_path(TILEWELD_STB_INCLUDE_DIR stb_image.h PATH_SUFFIXES stb REQUIRED)
mark_as_advanced(TILEWELD_STB_INCLUDE_DIR)

tileweld_layer(formats tileweld_collision)
target_include_directories(tileweld_formats SYSTEM PRIVATE ${TILEWELD_STB_INCLUDE_DIR})
target_link_libraries(tileweld_formats
    PRIVATE nlohmann_json::nlohmann_json pugixml::pugixml ZLIB::ZLIB TileweldFound::zstd)
