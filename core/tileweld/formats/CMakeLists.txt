find_package(pugixml REQUIRED)
find_package(ZLIB REQUIRED)
tileweld_find_library(utf8proc HEADER utf8proc.h NAMES utf8proc)
tileweld_find_library(zstd HEADER zstd.h NAMES zstd zstd_static)
tileweld_find_headers(stb stb_image.h PATH_SUFFIXES stb)

tileweld_layer(formats tileweld_collision PRIVATE
    TileweldFound::json TileweldFound::stb TileweldFound::utf8proc TileweldFound::zstd pugixml::pugixml ZLIB::ZLIB)
