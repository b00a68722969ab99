# The suite replays the seeds and the findings through the harness, with any compiler.
tileweld_test_suite(fuzz LINK tileweld_formats tileweld_rules)

option(TILEWELD_FUZZ "Build tileweld-fuzz; tests/fuzz/run sets the flags that it needs" OFF)
if(TILEWELD_FUZZ)
    add_executable(tileweld-fuzz Harness.cpp)
    target_include_directories(tileweld-fuzz PRIVATE ${PROJECT_SOURCE_DIR})
    target_link_libraries(tileweld-fuzz PRIVATE tileweld_formats tileweld_rules)
    target_link_options(tileweld-fuzz PRIVATE -fsanitize=fuzzer)
    tileweld_compile_options(tileweld-fuzz)
endif()
