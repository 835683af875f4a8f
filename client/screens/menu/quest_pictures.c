#include "menu/quest_pictures.h"

#include "base/alloc.h"
#include "mapfile/map_load.h"
#include "player_data/kept_maps.h"

// The id of one of the player's own is its file's stem, a # and a hash.
static MapPicture load(const char *id) {
    const char *hash = strrchr(id, '#');
    Path path = hash ? path_of("%s/%.*s.map", kept_maps_folder().text, (int)(hash - id), id)
                     : path_of("%s/%s.map", map_stock_directory(MAP_QUEST).text, id);
    Map map;
    // The id may be a server's, which must not lead out of the folder.
    if (strchr(id, '/') || !map_load(path.text, &map, NULL, &(Error){0})) {
        return (MapPicture){0};
    }
    MapPicture picture = map.kind == MAP_QUEST ? map_picture_of(&map) : (MapPicture){0};
    map_free(&map);
    return picture;
}

void quest_pictures_free(QuestPictures *pictures) {
    for (int i = 0; i < pictures->count; i++) {
        map_picture_free(&pictures->items[i].picture);
    }
    free(pictures->items);
    *pictures = (QuestPictures){0};
}

const MapPicture *quest_pictures_find(QuestPictures *pictures, const char *id) {
    if (strlen(id) >= QUEST_ID_CAPACITY) {
        return NULL;
    }
    int place = 0;
    while (place < pictures->count && strcmp(pictures->items[place].id, id) != 0) {
        place++;
    }
    if (place == pictures->count) {
        pictures->items = alloc_reserve(pictures->items, &pictures->capacity, ++pictures->count,
                                        sizeof(QuestPicture));
        SDL_strlcpy(pictures->items[place].id, id, QUEST_ID_CAPACITY);
        pictures->items[place].picture = load(id);
    }
    const MapPicture *picture = &pictures->items[place].picture;
    return picture->pixels ? picture : NULL;
}
