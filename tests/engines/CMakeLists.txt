find_package(yaml-cpp REQUIRED)

tileweld_test_suite(engines WIDGETS LINK tileweld_export Qt6::Svg yaml-cpp)
set_source_files_properties(Programs.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON SKIP_PRECOMPILE_HEADERS ON
    COMPILE_DEFINITIONS "TILEWELD_CC=\"${CMAKE_C_COMPILER}\";TILEWELD_CXX=\"${CMAKE_CXX_COMPILER}\";TILEWELD_BUILD_DIR=\"${PROJECT_BINARY_DIR}\"")
