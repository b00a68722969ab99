# A build tool: it writes tileweld-cli's man page and shell completion into this folder's build folder.
file(GLOB sources CONFIGURE_DEPENDS *.cpp *.h)
add_executable(tileweld-reference ${sources})
set_target_properties(tileweld-reference PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(tileweld-reference PRIVATE tileweld_commands)
tileweld_compile_options(tileweld-reference)
tileweld_optimize_less(tileweld-reference -O0)
add_custom_command(TARGET tileweld-reference POST_BUILD
    COMMAND tileweld-reference ${CMAKE_CURRENT_BINARY_DIR} VERBATIM)
