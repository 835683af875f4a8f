add_library(snakefold_learning SHARED snakefold.c)
target_link_libraries(snakefold_learning PRIVATE sf_ai sf_mapfile)
target_include_directories(snakefold_learning PUBLIC .)
set_target_properties(snakefold_learning PROPERTIES OUTPUT_NAME snakefold LIBRARY_OUTPUT_DIRECTORY ${CMAKE_BINARY_DIR}/lib)
