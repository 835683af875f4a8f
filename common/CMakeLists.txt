pkg_check_modules(JANSSON REQUIRED IMPORTED_TARGET jansson)
pkg_check_modules(UTF8PROC REQUIRED IMPORTED_TARGET libutf8proc)

snakefold_layer(base base)
snakefold_layer(space space sf_base)
snakefold_layer(rules rules sf_space)
snakefold_layer(ai ai sf_rules)

snakefold_layer(system system sf_base PkgConfig::JANSSON PkgConfig::UTF8PROC)
target_compile_definitions(sf_system PRIVATE SNAKEFOLD_VERSION="${PROJECT_VERSION}")
snakefold_layer(mapfile mapfile sf_space sf_system)
