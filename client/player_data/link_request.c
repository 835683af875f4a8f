#include "player_data/link_request.h"

#include "connection/map_request.h"
#include "mapfile/map_text.h"
#include "player_data/kept_maps.h"
#include "rules/referee.h"
#include "system/translate.h"

bool link_request_check_map(const Map *map, Error *error) {
    if (map->kind == MAP_QUEST) {
        return true;
    }
    Map copy = map_copy(map);
    Space *space = space_create(&copy);
    bool good = referee_can_use(space);
    space_destroy(space);
    if (!good) {
        return FAIL(error,
                    _("This arena cannot be played, since it has no room for a snake to live "
                      "two seconds."));
    }
    return true;
}

// A quest's bests are under the name of its file, so a link goes by the name that it would be kept
// under.
static void name_as_if_kept(const Map *map, LinkedMap *linked) {
    Bytes text = {0};
    map_write_canonical(map, &text);
    text_copy_printable(linked->stem, sizeof linked->stem,
                        path_stem(kept_maps_place(map->name, &text).text).text);
    bytes_free(&text);
}

bool link_request_read(const char *pasted, PlayRequest *request, Error *error) {
    Map map;
    bool good = map_link_read(pasted, &map, error) && link_request_check_map(&map, error);
    if (good) {
        request->linked.link = map_link_alone(pasted);
        name_as_if_kept(&map, &request->linked);
        map_request_choose_game(request, map.kind, map_mode(&map), map_floor_count(&map));
    }
    map_free(&map);
    return good;
}
