# The game for a browser. deploy/web.sh runs this, with SOURCES and OUTPUT as folders, and any public ADDRESS.
cmake_minimum_required(VERSION 3.22)
get_filename_component(root ${CMAKE_CURRENT_SOURCE_DIR}/../.. ABSOLUTE)
file(STRINGS ${root}/CMakeLists.txt project_line REGEX "^project")
string(REGEX MATCH "[0-9.]+" version "${project_line}")
project(snakefold_web LANGUAGES C)
set(CMAKE_C_STANDARD 17)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
add_compile_definitions(_GNU_SOURCE)

# Starting emcc takes longer than compiling most files, so its own clang is called with its flags.
execute_process(COMMAND em-config LLVM_ROOT OUTPUT_VARIABLE llvm OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
execute_process(COMMAND em-config CLANG_ADD_VERSION OUTPUT_VARIABLE suffix OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
execute_process(COMMAND emcc --cflags OUTPUT_VARIABLE flags OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
find_program(CLANG NAMES clang-${suffix} clang PATHS ${llvm} NO_DEFAULT_PATH REQUIRED)
string(REPLACE <CMAKE_C_COMPILER> "${CLANG} ${flags}" CMAKE_C_COMPILE_OBJECT "${CMAKE_C_COMPILE_OBJECT}")
include(Libraries.cmake)

set(sources)
foreach(folder common/ai common/base common/config common/field common/mapfile common/net common/protocol
        common/replay common/rules common/sokoban common/space common/system server/arenas server/clients server/fleet server/maps server/moderation server/rooms server/store
        client/app client/connection client/editor client/platform client/player_data client/render client/scene client/screens
        client/session client/sound client/speech client/ui client/views)
    file(GLOB_RECURSE found CONFIGURE_DEPENDS ${root}/${folder}/*.c)
    list(APPEND sources ${found})
endforeach()
file(GLOB found CONFIGURE_DEPENDS ${root}/server/*.c)
list(APPEND sources ${found})
# A file here takes the place of the one with its name.
file(GLOB own_sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.c)
foreach(name ${own_sources} log_queue.c)
    list(FILTER sources EXCLUDE REGEX "/${name}$")
endforeach()

file(GLOB shaders CONFIGURE_DEPENDS ${root}/client/shaders/*)
add_custom_command(
    OUTPUT shader_sources.c
    COMMAND ${CMAKE_COMMAND} -DDIRECTORY=${root}/client/shaders -DOUTPUT=shader_sources.c -P ${root}/client/render/EmbedShaders.cmake
    DEPENDS ${shaders})
add_library(core STATIC ${sources} shader_sources.c)
target_include_directories(core PUBLIC ${root} ${root}/common ${root}/server ${root}/client ${root}/client/editor ${root}/client/screens
                                       ${root}/client/views)
target_compile_definitions(core PUBLIC CGLM_ALL_UNALIGNED SNAKEFOLD_VERSION="${version}")
target_compile_options(core PUBLIC -O2 -Wall -Wshorten-64-to-32 -Wno-missing-braces $<$<BOOL:${SNAKEFOLD_STRICT}>:-Werror>)
target_link_libraries(core PUBLIC libraries)
target_link_options(core PUBLIC -O2 -sALLOW_MEMORY_GROWTH=1 -sINITIAL_MEMORY=33554432 -sTOTAL_STACK=4194304)

file(GLOB maps CONFIGURE_DEPENDS RELATIVE ${root}/maps ${root}/maps/*.map ${root}/maps/daily.txt
     ${root}/maps/arenas/* ${root}/maps/quests/*)
foreach(map ${maps})
    configure_file(${root}/maps/${map} share/snakefold/maps/${map} COPYONLY)
endforeach()
list(TRANSFORM maps PREPEND ${root}/maps/)

add_executable(game ${own_sources})
target_link_libraries(game PRIVATE core -lwebsocket.js)
set_target_properties(game PROPERTIES LINK_DEPENDS "${maps};${CMAKE_CURRENT_SOURCE_DIR}/imports.js")
target_link_options(game PRIVATE -sMIN_WEBGL_VERSION=2 -sMAX_WEBGL_VERSION=2 -sENVIRONMENT=web -sDYNAMIC_EXECUTION=0
    -sMODULARIZE=1 -sEXPORT_NAME=createGame --no-entry -sEXPORTED_RUNTIME_METHODS=FS,GL,WS,ccall
    "SHELL:--js-library ${CMAKE_CURRENT_SOURCE_DIR}/imports.js" "SHELL:--embed-file share@/share")

include(${root}/client/po/Catalogues.cmake)
snakefold_catalogues(${CMAKE_BINARY_DIR}/catalogues)
set(icon ${CMAKE_CURRENT_SOURCE_DIR}/page/icon.svg)
add_custom_command(OUTPUT icon-512.png COMMAND python3 ${CMAKE_CURRENT_SOURCE_DIR}/draw_icons.py ${icon} . DEPENDS draw_icons.py ${icon})
add_custom_target(page ALL python3 ${CMAKE_CURRENT_SOURCE_DIR}/assemble_page.py --built . --sources ${SOURCES} --address=${ADDRESS} ${OUTPUT}
                           DEPENDS game catalogues icon-512.png VERBATIM)

# For the tests: plays a replay under Node.js.
add_executable(replay_hashes EXCLUDE_FROM_ALL ${root}/tests/browser/replay_hashes.c)
target_link_libraries(replay_hashes PRIVATE core)
target_link_options(replay_hashes PRIVATE -sNODERAWFS=1 -sEXIT_RUNTIME=1)
