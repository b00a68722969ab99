file(GLOB sources CONFIGURE_DEPENDS *.cpp *.h)
add_executable(tileweld-frame-bench ${sources})
target_link_libraries(tileweld-frame-bench PRIVATE tileweld_editor)
tileweld_compile_options(tileweld-frame-bench)
