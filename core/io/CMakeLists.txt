tileweld_library(tileweld_io .)
target_link_libraries(tileweld_io PUBLIC tileweld_map)
