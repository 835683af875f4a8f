// Pictures of the stock quests and of the player's own. A server may have others, which get none.
#pragma once

#include "protocol/limits.h"
#include "ui/map_picture.h"

typedef struct {

    char id[QUEST_ID_CAPACITY];
    MapPicture picture;
} QuestPicture;

// Starts as {0}.
typedef struct {
    QuestPicture *items;
    int count;
    int capacity;
} QuestPictures;

void quest_pictures_free(QuestPictures *pictures);
// Loads it the first time. Returns NULL if there is none. The result lasts until the next call.
const MapPicture *quest_pictures_find(QuestPictures *pictures, const char *id);
