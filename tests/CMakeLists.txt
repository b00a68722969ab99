find_package(Qt6 6.2 REQUIRED COMPONENTS Test OPTIONAL_COMPONENTS Widgets Svg)
tileweld_find_library(geos HEADER geos_c.h NAMES geos_c)

tileweld_library(tileweld_test_support support ${PROJECT_SOURCE_DIR})
target_link_libraries(tileweld_test_support PUBLIC Qt6::Test tileweld_collision TileweldFound::geos)
set_source_files_properties(support/TestFiles.cpp PROPERTIES
    COMPILE_DEFINITIONS TILEWELD_SOURCE_DIR="${PROJECT_SOURCE_DIR}" SKIP_UNITY_BUILD_INCLUSION ON)

# A library of its own, so that the benchmark measures it as optimised as what it is held against.
tileweld_library(tileweld_autolayer_referee autolayers ${PROJECT_SOURCE_DIR})
target_link_libraries(tileweld_autolayer_referee PUBLIC tileweld_rules)

# One program from the calling folder's sources, and one CTest entry for each `NameTest.cpp` in it.
# WIDGETS gives the tests a QApplication; LINK names the libraries under test.
function(tileweld_test_suite name)
    cmake_parse_arguments(PARSE_ARGV 1 suite "WIDGETS" "" "LINK")
    set(target test-${name})
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp *.h)
    add_executable(${target} ${sources} ${PROJECT_SOURCE_DIR}/tests/support/main.cpp)
    set_target_properties(${target} PROPERTIES
        AUTOMOC ON RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
    target_link_libraries(${target} PRIVATE tileweld_test_support ${suite_LINK})
    tileweld_compile_options(${target})
    # The time goes in the libraries under test, so optimising the tests would only slow the build.
    tileweld_optimize_less(${target} -O0)
    if(suite_WIDGETS)
        target_link_libraries(${target} PRIVATE Qt6::Widgets)
        tileweld_precompile(${target} <QTest> <QtWidgets> <filesystem>)
    else()
        tileweld_precompile(${target} <QTest> <filesystem> <random>)
    endif()

    list(FILTER sources INCLUDE REGEX "Test\\.cpp$")
    foreach(source IN LISTS sources)
        cmake_path(GET source STEM class)
        add_test(NAME ${name}/${class} COMMAND ${target} ${class})
        set_tests_properties(${name}/${class} PROPERTIES
            ENVIRONMENT QT_QPA_PLATFORM=offscreen LABELS ${name} TIMEOUT 600)
    endforeach()
endfunction()

# Writes the block of code that starts with `start` to `output`, so that tests run the manual's own text.
function(tileweld_copy_from_manual page start output)
    set(page ${PROJECT_SOURCE_DIR}/resources/manual/${page})
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${page})
    file(READ ${page} text)
    string(FIND "${text}" "${start}" first)
    if(first EQUAL -1)
        message(FATAL_ERROR "No block of ${page} starts with: ${start}")
    endif()
    string(SUBSTRING "${text}" ${first} -1 text)
    string(FIND "${text}" "```" length)
    string(SUBSTRING "${text}" 0 ${length} block)
    file(CONFIGURE OUTPUT ${output} CONTENT "@block@" @ONLY)
endfunction()

set(suites geometry model collision edit rules analysis formats export library)
if(TILEWELD_BUILD_EDITOR)
    list(APPEND suites cli editor engines bench)
endif()
if(PROJECT_IS_TOP_LEVEL AND TARGET tileweld-cli-docs AND NOT TILEWELD_SANITIZE)
    list(APPEND suites install)
endif()
foreach(suite IN LISTS suites ITEMS fuzz)
    add_subdirectory(${suite})
endforeach()
