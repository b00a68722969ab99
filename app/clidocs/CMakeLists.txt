# A build tool: it writes tileweld-cli's man page and shell completion into this folder's build folder.
file(GLOB sources CONFIGURE_DEPENDS *.cpp *.h)
add_executable(tileweld-cli-docs ${sources})
set_target_properties(tileweld-cli-docs PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(tileweld-cli-docs PRIVATE tileweld_commands)
tileweld_compile_options(tileweld-cli-docs)
tileweld_optimize_less(tileweld-cli-docs -O0)
add_custom_command(TARGET tileweld-cli-docs POST_BUILD
    COMMAND tileweld-cli-docs ${CMAKE_CURRENT_BINARY_DIR} VERBATIM)
