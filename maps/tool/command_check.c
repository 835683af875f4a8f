#include "tool/commands.h"

#include "mapfile/map_load.h"
#include "mapfile/map_reach.h"
#include "rules/referee.h"
#include "space/space.h"
#include "system/files.h"
#include "system/json_line.h"
#include "system/log.h"
#include "system/text.h"

#include <stdio.h>
#include <stdlib.h>

static json_t *json_printable(const char *text) {
    // The text may be a whole path.
    char printable[PATH_MAX];
    text_copy_printable(printable, sizeof printable, text);
    return json_string(printable);
}

static void report(const char *file, const Map *map, const MapWarnings *warnings, bool json) {
    json_t *warning_list = json_array();
    for (int i = 0; i < warnings->count; i++) {
        log_line("%s", warnings->warnings[i].text);
        json_array_append_new(warning_list, json_printable(warnings->warnings[i].text));
    }
    json_t *result = json_pack(
        "{so sb ss ss ss si si si so}", "file", json_printable(file), "ok", true, "name", map->name,
        "kind", MAP_KIND_NAMES[map->kind], "topology", TOPOLOGY_NAMES[map->topology], "width",
        map->width, "height", map->height, "portals", map->portal_count, "warnings", warning_list);
    if (json) {
        json_line_print(result);
        return;
    }
    printf("%s: ok: \"%s\", %dx%d %s %s, portals: %d\n",
           json_string_value(json_object_get(result, "file")), map->name, map->width, map->height,
           TOPOLOGY_NAMES[map->topology], MAP_KIND_NAMES[map->kind], map->portal_count);
    json_decref(result);
}

static void report_failure(const char *file, const Error *error, bool json) {
    log_line("%s", error->text);
    if (json) {
        json_line_print(json_pack("{so sb so}", "file", json_printable(file), "ok", false, "error",
                                  json_printable(error->text)));
    }
}

static bool check(const char *file, bool json) {
    Map map;
    MapWarnings warnings = {0};
    Error error;
    if (!map_load(file, &map, &warnings, &error)) {
        report_failure(file, &error, json);
        return false;
    }
    Space *space = space_create(&map);
    if (!referee_check_map(space, file, &error)) {
        report_failure(file, &error, json);
        space_destroy(space);
        return false;
    }
    map_warn_of_unreachable(file, space, &warnings);
    report(file, &space->map, &warnings, json);
    space_destroy(space);
    return true;
}

int command_check(char *const *maps, int count, bool json) {
    int status = EXIT_SUCCESS;
    for (int i = 0; i < count; i++) {
        if (!check(maps[i], json)) {
            status = EXIT_FAILURE;
        }
    }
    return status;
}
