# Puts the built game and the files of PAGE in OUTPUT, each with a compressed copy beside it.
file(GLOB files ${PAGE}/*)
file(MAKE_DIRECTORY ${OUTPUT})
foreach(file ${files} game.js game.wasm)
    get_filename_component(name ${file} NAME)
    configure_file(${file} ${OUTPUT}/${name} COPYONLY)
endforeach()
file(SIZE game.wasm game_bytes)
configure_file(${PAGE}/index.html ${OUTPUT}/index.html @ONLY)

file(WRITE ${OUTPUT}/licences.txt "game.wasm includes these libraries, and SQLite, which is in the public domain.\n")
foreach(licence ${SOURCES}/libsdl2/LICENSE.txt ${SOURCES}/libsodium/LICENSE ${SOURCES}/jansson/LICENSE
        ${SOURCES}/utf8proc/LICENSE.md ${SOURCES}/qrencode/COPYING ${SOURCES}/zlib/LICENSE
        ${SOURCES}/expat/expat/COPYING /usr/share/doc/libcglm-dev/copyright)
    string(REGEX MATCH "([^/]+)/[^/]+$" ignored ${licence})
    if(EXISTS ${licence})
        file(READ ${licence} text)
        file(APPEND ${OUTPUT}/licences.txt "\n== ${CMAKE_MATCH_1} ==\n\n${text}")
    endif()
endforeach()

file(GLOB files ${OUTPUT}/*)
list(FILTER files EXCLUDE REGEX "\\.gz$")
execute_process(COMMAND gzip --best --keep --force --no-name ${files} COMMAND_ERROR_IS_FATAL ANY)
