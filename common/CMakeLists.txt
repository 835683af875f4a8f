pkg_check_modules(ENET REQUIRED IMPORTED_TARGET libenet)
pkg_check_modules(SODIUM REQUIRED IMPORTED_TARGET libsodium)
pkg_check_modules(JANSSON REQUIRED IMPORTED_TARGET jansson)
pkg_check_modules(UTF8PROC REQUIRED IMPORTED_TARGET libutf8proc)

snakefold_layer(base base)
snakefold_layer(space space sf_base)
snakefold_layer(rules rules sf_space)
snakefold_layer(ai ai sf_rules)

snakefold_layer(system system sf_base PkgConfig::JANSSON PkgConfig::UTF8PROC Threads::Threads)
target_compile_definitions(sf_system PRIVATE SNAKEFOLD_VERSION="${PROJECT_VERSION}")
snakefold_layer(field field sf_base m)
snakefold_layer(mapfile mapfile sf_field sf_space sf_system)
snakefold_layer(protocol protocol sf_rules sf_system)
snakefold_layer(net net sf_protocol PkgConfig::ENET PkgConfig::SODIUM)
snakefold_layer(replay replay sf_mapfile sf_protocol)
snakefold_layer(config config sf_system)

