add_subdirectory(merge)
add_subdirectory(autolayers)
add_subdirectory(frames)
add_subdirectory(library)
