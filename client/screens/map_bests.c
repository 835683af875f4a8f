#include "screens/map_bests.h"

#include "player_data/local_progress.h"
#include "system/translate.h"

void map_bests_refresh(MapBests *bests, Context *context) {
    bests->context = context;
}

bool map_bests_update(MapBests *bests) {
    Context *context = bests->context;
    if (!context) {
        return false;
    }
    if (context->local_servers.finished < context->local_servers.requested) {
        return true;
    }
    map_bests_free(bests);
    Error error;
    if (!local_progress_read_bests(&context->keys.public, &bests->lists, &error)) {
        toast_show(&context->toast, _("Your bests cannot be read: %s"), error.text);
    }
    return true;
}

void map_bests_free(MapBests *bests) {
    json_decref(bests->lists);
    *bests = (MapBests){0};
}

static const json_t *look_up(const MapBests *bests, const char *list, const char *key) {
    return json_object_get(json_object_get(bests->lists, list), key);
}

ListedQuest map_bests_of_quest(const MapBests *bests, const MapSummary *map) {
    const json_t *quest = look_up(bests, "quests", map->id);
    return (ListedQuest){.par = map->par,
                         .moves = json_field_int(quest, "moves"),
                         .helped = json_field_int(quest, "helped"),
                         .has_checkpoint = json_field_int(quest, "checkpoint")};
}

int map_bests_of_arena(const MapBests *bests, const MapSummary *map) {
    if (!MODE_RULES[map->mode]->keeps_best) {
        Text key = text_of("%s %s", MODE_NAMES[map->mode], map->name);
        return (int)json_integer_value(look_up(bests, "rounds", key.text));
    }
    // The store keeps a best under the title, with the id too if another map had that title first.
    const char *owner = json_string_value(look_up(bests, "titles", map->name));
    bool owns_title = owner && strcmp(owner, map->id) == 0;
    Text key = owns_title ? text_of("%s", map->name) : text_of("%s (%s)", map->name, map->id);
    return (int)json_integer_value(look_up(bests, "scores", key.text));
}
