add_executable(tileweld-library-bench main.cpp)
target_include_directories(tileweld-library-bench PRIVATE ${PROJECT_SOURCE_DIR})
target_link_libraries(tileweld-library-bench PRIVATE Tileweld::core)
tileweld_compile_options(tileweld-library-bench)
