pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET cmocka)
# Debian's own, which is the one that sees Debian's Python packages.
set(python /usr/bin/python3)

snakefold_layer(support support sf_daemon sf_bot PkgConfig::CMOCKA m)
target_compile_definitions(sf_support PUBLIC RELEASED_DIRECTORY="${CMAKE_CURRENT_SOURCE_DIR}/released")
snakefold_layer(scene_support scene_support sf_support sf_cave sf_retro)
snakefold_layer(render_support render_support sf_scene_support sf_ui)
snakefold_layer(app_support app_support sf_scene_support sf_app)

# It lies with the real catalogues, and is never installed.
set(pseudo ${CMAKE_BINARY_DIR}/share/snakefold/locale/snakefold/LC_MESSAGES/pseudo.mo)
set(template ${PROJECT_SOURCE_DIR}/client/po/snakefold.pot)
add_custom_command(OUTPUT ${pseudo} DEPENDS pseudo_language.py ${template}
                   COMMAND ${python} -B ${CMAKE_CURRENT_SOURCE_DIR}/pseudo_language.py ${template} ${pseudo})
add_custom_target(pseudo_language DEPENDS ${pseudo})
add_dependencies(sf_app_support pseudo_language)

# Makes a cmocka program of each source in DIRECTORY. Further arguments go before its command.
function(snakefold_tests directory library)
    file(GLOB sources CONFIGURE_DEPENDS ${directory}/*.c)
    foreach(source ${sources})
        get_filename_component(name ${source} NAME_WE)
        add_executable(${name} ${source})
        target_link_libraries(${name} PRIVATE ${library})
        # Beside bin/, so that stock maps are found in the same way.
        set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_BINARY_DIR}/testbin)
        add_test(NAME ${name} COMMAND ${ARGN} $<TARGET_FILE:${name}>)
        set_tests_properties(${name} PROPERTIES TIMEOUT 240)
    endforeach()
endfunction()

snakefold_tests(unit sf_support)
snakefold_tests(network sf_support)
foreach(name test_store test_queries test_rating test_progress test_moderation test_newcomers test_daily_board)
    add_test(NAME ${name}_on_postgres COMMAND ${python} -B ${CMAKE_CURRENT_SOURCE_DIR}/integration/postgres.py $<TARGET_FILE:${name}>)
    set_tests_properties(${name}_on_postgres PROPERTIES TIMEOUT 240)
endforeach()
snakefold_tests(scene sf_scene_support)
snakefold_tests(document "sf_support;sf_document")
snakefold_tests(app sf_app_support)
# Mesa does not free everything when it is unloaded.
set(offscreen ${CMAKE_COMMAND} -E env ASAN_OPTIONS=detect_leaks=0 SDL_VIDEODRIVER=offscreen
              SDL_AUDIODRIVER=dummy LIBGL_ALWAYS_SOFTWARE=1 MESA_GLES_VERSION_OVERRIDE=3.0)
snakefold_tests(render sf_render_support ${offscreen})
snakefold_tests(menu sf_app_support ${offscreen})
target_compile_definitions(test_page_look PRIVATE PAGE_DIRECTORY="${PROJECT_SOURCE_DIR}/client/browser/page"
                                                  OUTPUT_DIRECTORY="${CMAKE_CURRENT_BINARY_DIR}")
# Mesa's OpenGL ES takes desktop features as extensions, so test_gles cannot catch them all. Built
# against the browser's header, the renderer cannot even name one.
file(GLOB_RECURSE drawing CONFIGURE_DEPENDS ../client/render/*.c ../client/views/*.c)
add_library(gles_names OBJECT ${drawing})
target_link_libraries(gles_names PRIVATE sf_views)
target_compile_definitions(gles_names PRIVATE __EMSCRIPTEN__)
target_compile_options(gles_names PRIVATE -O0 -Werror=implicit-function-declaration)
set_target_properties(gles_names PROPERTIES EXPORT_COMPILE_COMMANDS OFF)

add_subdirectory(monkey)

file(GLOB scripts CONFIGURE_DEPENDS integration/test_*.py)
foreach(script ${scripts})
    get_filename_component(name ${script} NAME_WE)
    add_test(NAME ${name} COMMAND ${python} -B ${script})
    set_tests_properties(${name} PROPERTIES TIMEOUT 240 SKIP_RETURN_CODE 77
                         ENVIRONMENT SNAKEFOLD_BIN=${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
endforeach()

# It draws thousands of pictures in software, which is too slow for the quick suite.
set_tests_properties(test_sight PROPERTIES LABELS slow TIMEOUT 480)
# These start first, so that no core is left idle at the end.
set_tests_properties(test_client test_evening test_first_launch test_damage PROPERTIES COST 100)

file(GLOB benchmarks CONFIGURE_DEPENDS bench/*.c browser/*.c)
foreach(source ${benchmarks})
    get_filename_component(name ${source} NAME_WE)
    snakefold_program(${name} ${source} sf_support)
    set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_BINARY_DIR}/testbin)
endforeach()
