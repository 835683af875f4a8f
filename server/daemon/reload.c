#include "daemon/reload.h"

#include "arenas/arena_play.h"
#include "daemon/service_manager.h"
#include "udp/udp_listener.h"
#include "web/web_listener.h"

#include <stdio.h>
#include <string.h>

typedef struct {
    int ticket;
    Arguments given;
    bool only_maps;
    Mode mode;
    int arena;
    Setup setup;
    bool good;
    Error error;
} Load;

static void run_load(void *data) {
    Load *load = data;
    if (load->only_maps) {
        load->good = setup_load_maps(&load->setup, &load->error);
    } else {
        load->good = setup_load(&load->setup, &load->given, &load->error);
    }
}

static void discard_load(void *data) {
    setup_free(&((Load *)data)->setup);
}

static bool begin(Daemon *daemon, const Load *load) {
    if (daemon->loading) {
        admin_server_refuse(daemon->admin_server, load->ticket,
                            "maps are being loaded already; try again in a moment");
        return false;
    }
    daemon->loading = task_start(run_load, discard_load, load, sizeof *load);
    return true;
}

void reload_start(Daemon *daemon, int ticket) {
    if (begin(daemon, &(Load){.ticket = ticket, .given = daemon->given})) {
        service_manager_tell("RELOADING=1");
    }
}

void reload_start_map(Daemon *daemon, int ticket, const char *maps, Mode mode, int arena) {
    Load load = {.ticket = ticket,
                 .only_maps = true,
                 .mode = mode,
                 .arena = arena,
                 .setup.config = daemon->config};
    MapLists *lists = &load.setup.config.maps;
    snprintf(lists->rotations[mode], MAP_LIST_CAPACITY, "%s", maps);
    begin(daemon, &load);
}

static bool is_same_place(Address a, Address b) {
    return a.host == b.host && a.port == b.port;
}

static void warn_if_changed(json_t *notes, bool changed, const char *what) {
    if (changed) {
        Text note = text_of("changing %s needs a restart, so the old value stays", what);
        log_line("warning: %s", note.text);
        json_array_append_new(notes, json_string(note.text));
    }
}

// This returns a sentence for each setting that it puts back.
static json_t *keep_what_needs_a_restart(const Daemon *daemon, Config *fresh) {
    const Config *old = &daemon->config;
    json_t *notes = json_array();
    int peers = daemon->udp->peer_capacity;
    bool too_many = fresh->settings.max_players > peers - LEAST_SPARE_PEERS;
    warn_if_changed(notes, fresh->game.address.host != old->game.address.host, "'bind'");
    warn_if_changed(notes, fresh->game.address.port != old->game.address.port, "'port'");
    warn_if_changed(notes, strcmp(fresh->state_directory.text, old->state_directory.text) != 0,
                    "'state-dir'");
    warn_if_changed(notes,
                    fresh->serves_metrics != old->serves_metrics ||
                        !is_same_place(fresh->metrics.address, old->metrics.address),
                    "[metrics]");
    warn_if_changed(notes, strcmp(fresh->database, old->database) != 0, "'database'");
    warn_if_changed(notes,
                    strcmp(fresh->key_file.text, old->key_file.text) != 0 &&
                        strcmp(fresh->state_directory.text, old->state_directory.text) == 0,
                    "'key-file'");
    warn_if_changed(notes, too_many,
                    text_of("'max-players' to more than %d", peers - LEAST_SPARE_PEERS).text);
    bool web_differs = fresh->serves_web != old->serves_web || fresh->web.port != old->web.port ||
                       !host_equals(fresh->web_address, old->web_address) ||
                       fresh->settings.page.is_secure != old->settings.page.is_secure;
    warn_if_changed(notes, web_differs, "where [web] listens, or whether it has a certificate,");
    if (web_differs) {
        fresh->serves_web = old->serves_web;
        fresh->web = old->web;
        fresh->web_address = old->web_address;
        fresh->web_settings = old->web_settings;
        fresh->settings.page = old->settings.page;
    }
    fresh->game = old->game;
    memcpy(fresh->database, old->database, sizeof old->database);
    fresh->key_file = old->key_file;
    fresh->state_directory = old->state_directory;
    fresh->serves_metrics = old->serves_metrics;
    fresh->metrics = old->metrics;
    if (too_many) {
        fresh->settings.max_players = old->settings.max_players;
    }
    return notes;
}

static void adopt(Daemon *daemon, Setup *setup) {
    const Config *config = &daemon->config;
    daemon->config = setup->config;
    daemon_fill_in_addresses(daemon);
    if (daemon->web) {
        web_listener_configure(daemon->web, &config->web_settings);
    }
    server_reconfigure(daemon->server, &config->settings, &setup->catalog);
    setup->catalog = (MapCatalog){0};
    udp_listener_set_limits(daemon->udp, config->settings.per_address);
    log_queue_restyle(daemon->log, config_log_style(config));
    map_watch_start(&daemon->watch, daemon->server, &config->maps,
                    daemon->given.solo ? daemon->given.map : NULL);
}

static void finish_reload(Daemon *daemon, Load *load) {
    if (load->good) {
        json_t *notes = keep_what_needs_a_restart(daemon, &load->setup.config);
        adopt(daemon, &load->setup);
        moderation_set_access(&daemon->server->moderation, &load->setup.access, clock_now());
        if (daemon->config.settings.record) {
            replay_files_prune(store_replays(daemon->state.store), daemon->config.retention);
        }
        log_line("reloaded the settings and maps");
        admin_server_answer(
            daemon->admin_server, load->ticket,
            json_pack("{ss so}", "message", "Reloaded the settings and maps.", "warnings", notes));
    } else {
        error_format(&load->error, "%s (not reloaded; the old settings stay)", load->error.text);
        log_line("error: %s", load->error.text);
        admin_server_refuse(daemon->admin_server, load->ticket, load->error.text);
    }
    service_manager_tell("READY=1");
}

static void finish_map_change(Daemon *daemon, Load *load) {
    Server *server = daemon->server;
    const Rotation *rotation = &load->setup.catalog.rotations[load->mode];
    if (!load->good || rotation->count == 0) {
        admin_server_refuse(daemon->admin_server, load->ticket,
                            load->good ? "that map is a quest, not an arena" : load->error.text);
        return;
    }
    LoadedMap *loaded = rotation->maps[0];
    int moved = 0;
    for (int i = 0; i < server->rooms.count; i++) {
        Room *room = server->rooms.items[i];
        bool uses_modes_maps =
            arena_mode(room->arena) == load->mode && !room->lobby && !room->name[0];
        if (load->arena ? room->arena->number == load->arena : uses_modes_maps) {
            room_change_map(room, loaded, server->store);
            if (!load->arena) {
                room->map_number = 0;
            }
            room->map_was_chosen = true;
            moved++;
        }
    }
    const char *title = loaded->space->map.name;
    log_line("changed the map to %s; arenas moved: %d", title, moved);
    admin_server_answer(
        daemon->admin_server, load->ticket,
        json_pack("{ss ss si}", "message",
                  text_of("The map is now %s. Arenas moved: %d.", title, moved).text, "map", title,
                  "arenas", moved));
    if (!load->arena) {
        adopt(daemon, &load->setup);
    }
}

void reload_poll(Daemon *daemon) {
    Load *load = task_result(daemon->loading);
    if (load) {
        if (load->only_maps) {
            finish_map_change(daemon, load);
        } else {
            finish_reload(daemon, load);
        }
        task_release(daemon->loading);
        daemon->loading = NULL;
    }
    if (daemon->wants_reload && !daemon->loading) {
        daemon->wants_reload = false;
        reload_start(daemon, 0);
    }
}

// The load may still log, so it gets a while to end before the log does.
void reload_abandon(Daemon *daemon) {
    Nanos end = clock_now() + 5 * SECOND;
    while (daemon->loading && !task_result(daemon->loading) && clock_now() < end) {
        clock_sleep_roughly_until(clock_now() + 10 * MILLISECOND);
    }
    task_release(daemon->loading);
}
