add_subdirectory(merge)
add_subdirectory(frames)
add_subdirectory(library)
add_subdirectory(automap)
