#include "server/map_watch.h"

#include "arenas/arena_play.h"
#include "rooms/placement.h"

#include <string.h>

#define LOOK_INTERVAL (150 * MILLISECOND)

static struct stat look_at(const Path *path) {
    struct stat status;
    return stat(path->text, &status) == 0 ? status : (struct stat){0};
}

static bool is_unchanged(const struct stat *a, const struct stat *b) {
    return a->st_ino == b->st_ino && a->st_size == b->st_size &&
           a->st_mtim.tv_sec == b->st_mtim.tv_sec && a->st_mtim.tv_nsec == b->st_mtim.tv_nsec;
}

void map_watch_start(MapWatch *watch, const Server *server, const MapLists *lists,
                     const char *name) {
    Error error;
    *watch = (MapWatch){0};
    if (name && map_catalog_locate(lists, name, &watch->path, &error)) {
        watch->map = placement_first_map(&server->rooms, &(Hello){0});
        watch->file_seen = look_at(&watch->path);
        watch->file_loaded = watch->file_seen;
    }
}

static bool reload(MapWatch *watch, Server *server, Error *error) {
    LoadedMap *fresh = loaded_map_load(watch->path.text, error);
    LoadedMap *stale = watch->map;
    if (!fresh) {
        return false;
    }
    if (loaded_map_is_quest(fresh) != loaded_map_is_quest(stale)) {
        loaded_map_release(fresh);
        return FAIL(error, "%s: a map cannot change its kind during a game", watch->path.text);
    }
    if (!key_equals(&fresh->hash, &stale->hash)) {
        loaded_map_hold(stale);
        map_catalog_replace(&server->rooms.catalog, stale, fresh);
        room_manager_follow_reload(&server->rooms);
        for (int i = 0; i < server->rooms.count; i++) {
            if (server->rooms.items[i]->arena->map == stale) {
                room_change_map(server->rooms.items[i], fresh, server->store);
            }
        }
        loaded_map_release(stale);
        watch->map = fresh;
    }
    loaded_map_release(fresh);
    return true;
}

void map_watch_poll(MapWatch *watch, Server *server, Nanos now) {
    if (!watch->map || now < watch->next_look) {
        return;
    }
    watch->next_look = now + LOOK_INTERVAL;
    struct stat before = watch->file_seen;
    watch->file_seen = look_at(&watch->path);
    // An editor saves in several steps, so the file has to hold still first.
    if (is_unchanged(&watch->file_seen, &watch->file_loaded) ||
        !is_unchanged(&watch->file_seen, &before)) {
        return;
    }
    watch->file_loaded = watch->file_seen;
    Error error;
    if (reload(watch, server, &error)) {
        LOG_PLAY(&server->settings, "the map was reloaded");
        room_manager_tell(&server->rooms, NOTICE(NOTICE_MAP_RELOADED));
        return;
    }
    // The folder would leave no room for the cause on the screen.
    const char *slash = strrchr(watch->path.text, '/');
    const char *cause = error.text;
    if (slash && strncmp(cause, watch->path.text, strlen(watch->path.text)) == 0) {
        cause += slash + 1 - watch->path.text;
    }
    LOG_PLAY(&server->settings, "%s", error.text);
    room_manager_tell(&server->rooms, NOTICE(NOTICE_MAP_HAS_ERROR, .text = cause));
}
