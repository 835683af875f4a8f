# Makes the target `catalogues`, which compiles each CODE.po here to CODE.mo in FOLDER.
function(snakefold_catalogues folder)
    find_program(MSGFMT msgfmt REQUIRED)
    file(MAKE_DIRECTORY ${folder})
    file(GLOB sources CONFIGURE_DEPENDS ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/*.po)
    set(compiled)
    foreach(source ${sources})
        get_filename_component(code ${source} NAME_WE)
        add_custom_command(OUTPUT ${folder}/${code}.mo DEPENDS ${source}
                           COMMAND ${MSGFMT} --check-format --output=${folder}/${code}.mo ${source})
        list(APPEND compiled ${folder}/${code}.mo)
    endforeach()
    add_custom_target(catalogues ALL DEPENDS ${compiled})
endfunction()
