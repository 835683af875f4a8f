find_package(SQLite3 REQUIRED)

snakefold_layer(store store sf_net SQLite::SQLite3 m)
snakefold_layer(server . sf_ai sf_replay sf_store)
snakefold_program(snakefold-server main.c sf_server)
