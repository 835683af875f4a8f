pkg_check_modules(ENET REQUIRED IMPORTED_TARGET libenet>=1.3.13)
pkg_check_modules(SODIUM REQUIRED IMPORTED_TARGET libsodium>=1.0.18)
pkg_check_modules(JANSSON REQUIRED IMPORTED_TARGET jansson>=2.13)
pkg_check_modules(UTF8PROC REQUIRED IMPORTED_TARGET libutf8proc>=2.2)
pkg_check_modules(ZLIB REQUIRED IMPORTED_TARGET zlib>=1.2.11)
# Earlier versions let entities expand without a limit.
pkg_check_modules(EXPAT REQUIRED IMPORTED_TARGET expat>=2.4)

pkg_check_modules(GNUTLS REQUIRED IMPORTED_TARGET gnutls>=3.6)
# Not every distribution gives it a pkg-config file.
find_library(WSLAY wslay REQUIRED)

snakefold_layer(base base)
snakefold_layer(space space sf_base)
snakefold_layer(rules rules sf_space)
snakefold_layer(ai ai sf_rules)
# A learner's steps are all spent in these.
foreach(layer sf_rules sf_ai)
    target_compile_options(${layer} PRIVATE $<$<NOT:$<CONFIG:Debug>>:-O3>)
endforeach()

snakefold_layer(system system sf_base PkgConfig::JANSSON PkgConfig::UTF8PROC Threads::Threads)
target_compile_definitions(sf_system PRIVATE SNAKEFOLD_VERSION="${PROJECT_VERSION}")
snakefold_layer(field field sf_base m)
snakefold_layer(mapfile mapfile sf_field sf_rules sf_system PkgConfig::ZLIB)
snakefold_layer(sokoban sokoban sf_mapfile PkgConfig::EXPAT)
snakefold_layer(protocol protocol sf_rules sf_system)
snakefold_layer(net net sf_system PkgConfig::SODIUM)
snakefold_layer(udp udp sf_net sf_protocol PkgConfig::ENET)
snakefold_layer(websocket websocket sf_net PkgConfig::GNUTLS ${WSLAY})
snakefold_layer(replay replay sf_mapfile sf_protocol)
snakefold_layer(bot_io bot_io sf_ai sf_system)
snakefold_layer(config config sf_ai sf_system)

