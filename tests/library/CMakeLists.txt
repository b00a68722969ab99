find_package(box2d 2.4.1 REQUIRED)

tileweld_copy_from_manual(library.md "// Terrain.h" manual/Terrain.h)
tileweld_test_suite(library LINK Tileweld::core tileweld_formats box2d::box2d)
target_include_directories(test-library SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/manual)
