tileweld_test_suite(cli LINK tileweld_export)
add_dependencies(test-cli tileweld-cli)
target_compile_definitions(test-cli PRIVATE TILEWELD_CLI="$<TARGET_FILE:tileweld-cli>")
