find_package(SQLite3 REQUIRED)

snakefold_layer(store store sf_rules sf_system SQLite::SQLite3 Threads::Threads)
snakefold_layer(server . sf_ai sf_mapfile sf_net sf_store)
snakefold_program(snakefold-server main.c sf_server)
