find_package(Boost REQUIRED)
tileweld_find_library(clipper HEADER polyclipping/clipper.hpp NAMES polyclipping)
tileweld_find_library(recast HEADER recastnavigation/Recast.h NAMES Recast)

file(GLOB sources CONFIGURE_DEPENDS *.cpp *.h)
add_executable(tileweld-bench ${sources})
target_link_libraries(tileweld-bench PRIVATE
    tileweld_test_support tileweld_export TileweldFound::clipper TileweldFound::recast)
tileweld_compile_options(tileweld-bench)

# Not timed: these fail if a peer's area or hits differ from ours.
foreach(map cave-48 noise-32 snake-48 sieve-48 layers-12 forest-40 objects-200)
    add_test(NAME bench/${map} COMMAND tileweld-bench --make ${map} --peers --runs 1)
    set_tests_properties(bench/${map} PROPERTIES LABELS bench)
endforeach()
add_test(NAME bench/navigation COMMAND tileweld-bench --make cave-32 --navigation --peers --runs 1)
set_tests_properties(bench/navigation PROPERTIES LABELS bench)
