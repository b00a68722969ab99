tileweld_copy_from_manual(library.md "// dig.cpp" manual/dig.cpp)
tileweld_copy_from_manual(library.md "# With Tileweld installed" manual/installed.cmake)
tileweld_copy_from_manual(library.md "# From git" manual/fetched.cmake)
tileweld_copy_from_manual(library.md "$ build/dig" manual/session.txt)
tileweld_copy_from_manual(other-languages.md "// dig.c" manual/dig.c)
tileweld_copy_from_manual(other-languages.md "-- main.lua" manual/example.lua)
tileweld_copy_from_manual(other-languages.md "// Terrain.cs" manual/Terrain.cs)
tileweld_copy_from_manual(baking.md "# A game that bakes" manual/bake.cmake)

tileweld_test_suite(install LINK tileweld_commands Tileweld::core)
add_dependencies(test-install tileweld tileweld-cli tileweld-cli-docs library-probe library-checks)
set_source_files_properties(Workshop.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON SKIP_PRECOMPILE_HEADERS ON
    COMPILE_DEFINITIONS "TILEWELD_CMAKE=\"${CMAKE_COMMAND}\";TILEWELD_GENERATOR=\"${CMAKE_GENERATOR}\";TILEWELD_CXX=\"${CMAKE_CXX_COMPILER}\";TILEWELD_BUILD_DIR=\"${PROJECT_BINARY_DIR}\"")

target_compile_definitions(test-install PRIVATE
    TILEWELD_PROGRAMS="$<TARGET_FILE_DIR:library-probe>" TILEWELD_LIBRARY_FOLDER="${CMAKE_INSTALL_LIBDIR}")
# It compiles the whole core, and Qt Test would give up sooner than CTest.
set_property(TEST install/ExampleTest APPEND PROPERTY ENVIRONMENT QTEST_FUNCTION_TIMEOUT=600000)
