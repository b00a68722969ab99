add_executable(tileweld-automap-bench main.cpp)
target_include_directories(tileweld-automap-bench PRIVATE ${PROJECT_SOURCE_DIR})
target_link_libraries(tileweld-automap-bench PRIVATE tileweld_rules tileweld_formats Qt6::Core)
tileweld_compile_options(tileweld-automap-bench)
