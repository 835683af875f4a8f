snakefold_layer(tool tool sf_bot_io sf_replay sf_sokoban)
snakefold_program(snakefold-map tool/main.c sf_tool)

# Programs look for stock maps in ../share/snakefold/maps, from their own directory.
file(GLOB stock_maps CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.map daily.txt arenas/* quests/*)
foreach(file ${stock_maps})
    configure_file(${file} ${CMAKE_BINARY_DIR}/share/snakefold/maps/${file} COPYONLY)
endforeach()
