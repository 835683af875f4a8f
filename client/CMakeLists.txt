snakefold_layer(session session sf_config sf_net sf_replay)
snakefold_layer(connection connection sf_server sf_session sf_udp sf_web)
snakefold_layer(programs bot/programs sf_bot_io)
pkg_check_modules(CURL REQUIRED IMPORTED_TARGET libcurl>=7.68)
snakefold_layer(battlesnake bot/battlesnake sf_bot_io PkgConfig::CURL)
snakefold_layer(tournament bot/tournament sf_battlesnake sf_config sf_programs sf_replay m)
snakefold_layer(load bot/load sf_programs sf_session sf_udp sf_websocket)
snakefold_layer(bot bot sf_load sf_tournament)
snakefold_program(snakefold-bot bot/main.c sf_bot)

# Everything above builds on a machine with no graphics libraries.
pkg_check_modules(GRAPHICS IMPORTED_TARGET sdl2>=2.0.22 SDL2_image>=2.0.2 glew>=2.1 gl)
pkg_check_modules(CGLM IMPORTED_TARGET cglm>=0.8.5)
pkg_check_modules(PANGO IMPORTED_TARGET pangocairo>=1.44)
pkg_check_modules(MINIUPNPC IMPORTED_TARGET miniupnpc>=2.0)
pkg_check_modules(QRENCODE IMPORTED_TARGET libqrencode>=4.0)
if(NOT GRAPHICS_FOUND OR NOT CGLM_FOUND OR NOT PANGO_FOUND OR NOT MINIUPNPC_FOUND OR NOT QRENCODE_FOUND)
    message(WARNING "Not building the game itself: a library named above is missing or too old. "
                    "deploy/run.sh installs them.")
    return()
endif()

# SDL would include every x86 intrinsic, which doubles the time to compile and lint a file.
target_compile_definitions(PkgConfig::GRAPHICS INTERFACE SDL_DISABLE_IMMINTRIN_H)

snakefold_layer(scene scene sf_rules sf_system PkgConfig::CGLM m)
# Vectors live in allocated memory, which is not aligned as cglm's SIMD types want.
target_compile_definitions(sf_scene PUBLIC CGLM_ALL_UNALIGNED)
file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/shaders ${CMAKE_BINARY_DIR}/layers/scene/shaders SYMBOLIC)

file(GLOB shaders CONFIGURE_DEPENDS shaders/*)
add_custom_command(
    OUTPUT shader_sources.c
    COMMAND ${CMAKE_COMMAND} -DDIRECTORY=${CMAKE_CURRENT_SOURCE_DIR}/shaders -DOUTPUT=shader_sources.c
            -P ${PROJECT_SOURCE_DIR}/client/render/EmbedShaders.cmake
    DEPENDS ${shaders} ${PROJECT_SOURCE_DIR}/client/render/EmbedShaders.cmake)
snakefold_layer(render render sf_scene sf_system PkgConfig::GRAPHICS)
target_sources(sf_render PRIVATE shader_sources.c)

snakefold_layer(surface views/surface sf_render)
snakefold_layer(panes views/panes sf_render)
snakefold_layer(cave views/cave sf_panes sf_field)
snakefold_layer(inside views/inside sf_cave)
snakefold_layer(retro views/retro sf_render)
snakefold_layer(views views sf_surface sf_inside sf_retro)

# The rest of the game.

snakefold_layer(sound sound sf_scene sf_system)
snakefold_layer(platform platform sf_render sf_sound)
target_link_libraries(sf_platform PRIVATE PkgConfig::PANGO)
snakefold_layer(player_data player_data sf_config sf_connection sf_platform sf_sokoban)
snakefold_layer(ui ui sf_platform sf_views sf_session)
snakefold_layer(speech speech sf_ui)
snakefold_layer(hosting hosting sf_net sf_platform sf_protocol PkgConfig::MINIUPNPC)
snakefold_layer(screens screens sf_hosting sf_player_data sf_ui)
snakefold_layer(play screens/play sf_screens)
snakefold_layer(menu screens/menu sf_play PkgConfig::QRENCODE)
snakefold_layer(document editor/document sf_mapfile sf_scene)
snakefold_layer(editor editor sf_document sf_menu)
snakefold_layer(app app sf_editor sf_speech)
snakefold_program(snakefold app/main.c sf_app)

include(po/Catalogues.cmake)
snakefold_catalogues(${CMAKE_BINARY_DIR}/share/snakefold/locale/snakefold/LC_MESSAGES)
add_dependencies(sf_app catalogues)
