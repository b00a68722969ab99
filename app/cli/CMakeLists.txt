find_package(CLI11 2 REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp *.h)
add_executable(tileweld-cli ${sources})
target_link_libraries(tileweld-cli PRIVATE tileweld_export tileweld_render CLI11::CLI11)
target_compile_definitions(tileweld-cli PRIVATE TILEWELD_VERSION="${PROJECT_VERSION}")
tileweld_compile_options(tileweld-cli)
