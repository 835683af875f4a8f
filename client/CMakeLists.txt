snakefold_layer(session session sf_ai sf_mapfile sf_net)
snakefold_layer(bot bot sf_session)
snakefold_program(snakefold-bot bot/main.c sf_bot)
