snakefold_layer(tool tool sf_replay)
snakefold_program(snakefold-map tool/main.c sf_tool)

# Programs look for stock maps in ../share/snakefold/maps, from their own directory.
set(stock_maps ${CMAKE_BINARY_DIR}/share/snakefold/maps)
file(GLOB arenas CONFIGURE_DEPENDS arenas/*.map)
foreach(arena ${arenas})
    get_filename_component(file ${arena} NAME)
    configure_file(${arena} ${stock_maps}/arenas/${file} COPYONLY)
endforeach()
