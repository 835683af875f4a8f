#include "menu/quest_pictures.h"

#include "base/alloc.h"
#include "mapfile/map_load.h"
#include "platform/file_list.h"

static void load_folder(QuestPictures *pictures, Path folder, const char *id_ending) {
    FileList files = {0};
    file_list_add(&files, folder.text, "*.map");
    for (int i = 0; i < files.count; i++) {
        const char *path = files.paths[i].text;
        Map map;
        if (!map_file_is_quest(path) || !map_load(path, &map, NULL, &(Error){0})) {
            continue;
        }
        pictures->items = alloc_reserve(pictures->items, &pictures->capacity, pictures->count + 1,
                                        sizeof(QuestPicture));
        QuestPicture *added = &pictures->items[pictures->count++];
        SDL_strlcpy(added->id, text_of("%s%s", path_stem(path).text, id_ending).text,
                    sizeof added->id);
        added->picture = map_picture_of(&map);
        map_free(&map);
    }
    file_list_free(&files);
}

void quest_pictures_load(QuestPictures *pictures) {
    load_folder(pictures, map_stock_directory(MAP_QUEST), "");
    load_folder(pictures, path_for_user(USER_DATA, "maps"), "#");
}

void quest_pictures_free(QuestPictures *pictures) {
    for (int i = 0; i < pictures->count; i++) {
        map_picture_free(&pictures->items[i].picture);
    }
    free(pictures->items);
    *pictures = (QuestPictures){0};
}

const MapPicture *quest_pictures_find(const QuestPictures *pictures, const char *id) {
    Text without_hash = text_of("%.*s", (int)strcspn(id, "#") + 1, id);
    for (int i = 0; i < pictures->count; i++) {
        if (strcmp(pictures->items[i].id, without_hash.text) == 0) {
            return &pictures->items[i].picture;
        }
    }
    return NULL;
}
