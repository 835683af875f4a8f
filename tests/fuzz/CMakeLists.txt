snakefold_layer(harness harness sf_server sf_session sf_udp sf_web)

snakefold_program(make_seeds make_seeds.c sf_harness)

file(GLOB targets CONFIGURE_DEPENDS fuzz_*.c)
foreach(source ${targets})
    get_filename_component(name ${source} NAME_WE)
    snakefold_program(${name} ${source} sf_harness)
    target_sources(${name} PRIVATE hashes_agree.c)
    target_link_options(${name} PRIVATE -fsanitize=fuzzer
                        LINKER:--wrap=match_hash,--wrap=match_apply_frame)
endforeach()
target_link_libraries(fuzz_files PRIVATE sf_daemon sf_player_data)
target_link_libraries(fuzz_text PRIVATE sf_programs sf_tool)
target_link_libraries(fuzz_requests PRIVATE sf_admin)
