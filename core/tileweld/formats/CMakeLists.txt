find_package(Qt6 6.2 REQUIRED COMPONENTS Core Gui)
find_package(nlohmann_json 3.10 REQUIRED)
find_package(pugixml REQUIRED)
find_package(Iconv REQUIRED)
find_package(ZLIB REQUIRED)
tileweld_find_library(zstd HEADER zstd.h NAMES zstd zstd_static)

tileweld_layer(formats tileweld_collision)
target_link_libraries(tileweld_formats
    PRIVATE Qt6::Core Qt6::Gui nlohmann_json::nlohmann_json pugixml::pugixml
        Iconv::Iconv ZLIB::ZLIB TileweldFound::zstd)
