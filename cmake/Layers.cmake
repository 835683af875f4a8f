# snakefold_layer(NAME DIRECTORY [LIBRARY...]) makes a static library, sf_NAME, of the sources in
# DIRECTORY other than main.c. Its headers are included as "NAME/header.h".
#
# Each layer publishes its headers through an include directory of its own. A file that includes
# from a layer which its target does not link therefore fails to compile.
function(snakefold_layer name directory)
    get_filename_component(directory ${directory} ABSOLUTE)
    file(GLOB sources CONFIGURE_DEPENDS ${directory}/*.c)
    list(FILTER sources EXCLUDE REGEX "/main\\.c$")
    set(include_root ${CMAKE_BINARY_DIR}/layers/${name})
    file(MAKE_DIRECTORY ${include_root})
    file(CREATE_LINK ${directory} ${include_root}/${name} SYMBOLIC)
    add_library(sf_${name} STATIC ${sources})
    target_include_directories(sf_${name} PUBLIC ${include_root})
    target_link_libraries(sf_${name} PUBLIC ${ARGN})
endfunction()

function(snakefold_program name main layer)
    add_executable(${name} ${main})
    target_link_libraries(${name} PRIVATE ${layer})
endfunction()
