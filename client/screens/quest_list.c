#include "screens/quest_list.h"

#include "base/alloc.h"

#include <stdlib.h>
#include <string.h>

enum { NEW_CHAPTERS_SUGGESTED = 3 };

int quest_list_chapter_end(const QuestList *list, int place) {
    int end = place + 1;
    while (end < list->count && strcmp(list->items[end].chapter, list->items[place].chapter) == 0) {
        end++;
    }
    return end;
}

// Both return the chapter's `end` if there is no such quest.
static int first_unsolved(const QuestList *list, int start, int end) {
    while (start < end && list->items[start].moves) {
        start++;
    }
    return start;
}

static int first_after_all_solved(const QuestList *list, int start, int end) {
    while (end > start && !list->items[end - 1].moves) {
        end--;
    }
    return end;
}

// Each chapter that has been begun has a suggestion, and so do the first few that have not. A quest
// that the player has passed over comes up again only when the rest of its chapter is solved.
static void suggest(QuestList *list) {
    int new_chapters = 0;
    for (int start = 0, end = 0; start < list->count; start = end) {
        end = quest_list_chapter_end(list, start);
        int next = first_after_all_solved(list, start, end);
        if (next == start && ++new_chapters > NEW_CHAPTERS_SUGGESTED) {
            continue;
        }
        if (next == end) {
            next = first_unsolved(list, start, end);
        }
        if (next < end) {
            list->items[next].is_suggested = true;
        }
    }
}

QuestList quest_list_of(const json_t *record) {
    const json_t *quests = json_object_get(record, "quests");
    QuestList list = {.items = alloc_zeroed(json_array_size(quests), sizeof(ListedQuest)),
                      .count = (int)json_array_size(quests)};
    for (int i = 0; i < list.count; i++) {
        const json_t *quest = json_array_get(quests, (size_t)i);
        list.items[i] =
            (ListedQuest){.id = json_field_text(quest, "id"),
                          .name = json_field_text(quest, "name"),
                          .chapter = json_field_text(quest, "chapter"),
                          .par = json_field_int(quest, "par"),
                          .snakes = json_field_int(quest, "snakes"),
                          .moves = json_field_int(quest, "moves"),
                          .helped = json_is_true(json_object_get(quest, "helped")),
                          .has_checkpoint = json_is_true(json_object_get(quest, "checkpoint"))};
    }
    suggest(&list);
    return list;
}

void quest_list_free(QuestList *list) {
    free(list->items);
    *list = (QuestList){0};
}

int quest_list_find(const QuestList *list, const char *id) {
    for (int i = 0; i < list->count; i++) {
        if (strcmp(list->items[i].id, id) == 0) {
            return i;
        }
    }
    return -1;
}

int quest_list_way_to_unsolved(const QuestList *list, int place) {
    for (int way = 1; way < list->count; way++) {
        if (!list->items[(place + way) % list->count].moves) {
            return way;
        }
    }
    return 1;
}

int quest_list_first_choice(const QuestList *list, const char *last_id) {
    int last = quest_list_find(list, last_id);
    if (last >= 0) {
        int end = quest_list_chapter_end(list, last);
        int next = first_unsolved(list, last, end);
        return next < end ? next : last;
    }
    for (int start = 0, end = 0; start < list->count; start = end) {
        end = quest_list_chapter_end(list, start);
        int next = first_after_all_solved(list, start, end);
        if (next < end) {
            return next;
        }
    }
    return list->count > 0 ? first_unsolved(list, 0, list->count) % list->count : 0;
}
