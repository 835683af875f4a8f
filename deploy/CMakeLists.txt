# What `cmake --install` and `cpack` lay out. Programs find the maps from their own place, so the
# folders under the prefix are fixed.
function(snakefold_man_page name section component)
    set(page ${CMAKE_CURRENT_BINARY_DIR}/${name}.${section})
    set(source ${CMAKE_CURRENT_SOURCE_DIR}/man/${name}.in)
    if(TARGET ${name})
        set(verbatim -DPROGRAM=$<TARGET_FILE:${name}>)
    else()
        set(verbatim -DEXAMPLE=${CMAKE_CURRENT_SOURCE_DIR}/${name})
    endif()
    add_custom_command(
        OUTPUT ${page}
        COMMAND ${CMAKE_COMMAND} -DNAME=${name} -DSECTION=${section} -DVERSION=${PROJECT_VERSION}
                -DSOURCE=${source} ${verbatim} -DOUTPUT=${page} -P ${CMAKE_CURRENT_SOURCE_DIR}/ManPage.cmake
        DEPENDS ${name} ${source} ${CMAKE_CURRENT_SOURCE_DIR}/ManPage.cmake
        VERBATIM)
    add_custom_target(man-${name} ALL DEPENDS ${page})
    install(FILES ${page} DESTINATION share/man/man${section} COMPONENT ${component})
endfunction()

# This builds all that the server's component installs, which is much less than the game.
add_custom_target(server-component)
add_dependencies(server-component snakefold_learning man-snakefold.conf)
foreach(program snakefold-server snakefold-admin snakefold-bot snakefold-map)
    install(TARGETS ${program} DESTINATION bin COMPONENT server)
    snakefold_man_page(${program} 6 server)
    add_dependencies(server-component man-${program})
endforeach()
snakefold_man_page(snakefold.conf 5 server)
install(DIRECTORY ../maps/arenas ../maps/quests DESTINATION share/snakefold/maps COMPONENT server)
install(FILES ../maps/first-game.map ../maps/daily.txt DESTINATION share/snakefold/maps COMPONENT server)
install(TARGETS snakefold_learning DESTINATION lib COMPONENT server)
install(FILES ../client/learning/snakefold.h DESTINATION include COMPONENT server)
install(FILES ../client/learning/snakefold.py ../client/learning/snakefold_gym.py ../client/learning/example.py
        DESTINATION share/snakefold/python COMPONENT server)
install(FILES alerts.yml DESTINATION share/doc/snakefold COMPONENT server)
install(DIRECTORY ../docs/ DESTINATION share/doc/snakefold COMPONENT server PATTERN *.sh EXCLUDE)
install(CODE "set(SOURCE \"${CMAKE_CURRENT_SOURCE_DIR}\")" COMPONENT server)
install(CODE "set(NOTIFIES \"${SYSTEMD_FOUND}\")" COMPONENT server)
install(SCRIPT InstallService.cmake COMPONENT server)

if(TARGET snakefold)
    install(TARGETS snakefold DESTINATION bin COMPONENT game)
    snakefold_man_page(snakefold 6 game)
    install(DIRECTORY ${CMAKE_BINARY_DIR}/share/snakefold/locale DESTINATION share/snakefold COMPONENT game
            PATTERN pseudo.mo EXCLUDE)
    install(FILES snakefold.desktop DESTINATION share/applications COMPONENT game)
    install(FILES ../client/browser/page/icon.svg RENAME snakefold.svg
            DESTINATION share/icons/hicolor/scalable/apps COMPONENT game)
endif()

# The page is there once deploy/web.sh has built it.
if(EXISTS ${CMAKE_BINARY_DIR}/web/index.html)
    install(DIRECTORY ${CMAKE_BINARY_DIR}/web DESTINATION share/snakefold COMPONENT web)
endif()

set(CPACK_GENERATOR DEB)
set(CPACK_SET_DESTDIR ON)
set(CPACK_INSTALL_PREFIX /usr)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The Snakefold project")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "online snake on a world that folds")
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION games)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)
set(CPACK_DEBIAN_SERVER_PACKAGE_NAME snakefold-server)
set(CPACK_DEBIAN_SERVER_DESCRIPTION "The server, its admin tool, bots, the map tool and the maps.")
# The queries use unixepoch(), which the symbols that the programs link to do not reveal.
set(CPACK_DEBIAN_SERVER_PACKAGE_DEPENDS "libsqlite3-0 (>= 3.38), init-system-helpers, passwd")

file(GLOB CPACK_DEBIAN_SERVER_PACKAGE_CONTROL_EXTRA debian/*)
set(CPACK_DEBIAN_GAME_PACKAGE_NAME snakefold)
set(CPACK_DEBIAN_GAME_DESCRIPTION "The game, for OpenGL 3.3.")
set(CPACK_DEBIAN_GAME_PACKAGE_DEPENDS
    "snakefold-server (= ${PROJECT_VERSION}), fonts-dejavu-core, libgl1-mesa-dri")
set(CPACK_DEBIAN_GAME_PACKAGE_RECOMMENDS fonts-droid-fallback)
set(CPACK_DEBIAN_WEB_PACKAGE_NAME snakefold-web)
set(CPACK_DEBIAN_WEB_DESCRIPTION "The game for a browser, which snakefold-server serves.")
set(CPACK_DEBIAN_WEB_PACKAGE_ARCHITECTURE all)
set(CPACK_DEBIAN_WEB_PACKAGE_SHLIBDEPS OFF)
set(CPACK_DEBIAN_WEB_PACKAGE_DEPENDS "snakefold-server (= ${PROJECT_VERSION})")
include(CPack)
