find_package(CLI11 2 REQUIRED)

# The commands are a library, so that the man page and shell completion can be made from them too.
file(GLOB sources CONFIGURE_DEPENDS *.cpp *.h)
list(FILTER sources EXCLUDE REGEX "/(main|CommandLine)\\.(cpp|h)$")
add_library(tileweld_commands STATIC ${sources})
target_link_libraries(tileweld_commands PUBLIC tileweld_analysis tileweld_export tileweld_render)
target_compile_definitions(tileweld_commands PUBLIC TILEWELD_VERSION="${PROJECT_VERSION}")
tileweld_compile_options(tileweld_commands)
tileweld_optimize_less(tileweld_commands $<$<CONFIG:Release>:-O1>)

add_executable(tileweld-cli main.cpp CommandLine.cpp)
target_link_libraries(tileweld-cli PRIVATE tileweld_commands CLI11::CLI11)
tileweld_compile_options(tileweld-cli)
