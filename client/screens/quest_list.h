// The quests that a record lists, with the player's progress, and which of them to play next.
// Nothing is locked, so the order is only a suggestion.
#pragma once

#include "system/json_line.h"

typedef struct {
    const char *id;
    const char *name;
    const char *chapter;
    int par;
    int snakes;
    // This is 0 until it has been solved.
    int moves;
    bool helped;
    bool has_checkpoint;
    bool is_suggested;
} ListedQuest;

// Starts as {0}. It owns the items, which borrow their text from the record.
typedef struct {
    ListedQuest *items;
    int count;
} QuestList;

QuestList quest_list_of(const json_t *record);
void quest_list_free(QuestList *list);

// Returns -1 if it is not listed.
int quest_list_find(const QuestList *list, const char *id);
// Returns the place after the last quest of this one's chapter.
int quest_list_chapter_end(const QuestList *list, int place);
// Returns how many places further on the next unsolved quest is, going round at the end. It is 1 if
// there is no other.
int quest_list_way_to_unsolved(const QuestList *list, int place);
// Returns the quest to offer first to a player who was last at that id, which may be empty.
int quest_list_first_choice(const QuestList *list, const char *last_id);

static inline bool listed_quest_is_perfect(const ListedQuest *quest) {
    return quest->moves > 0 && quest->moves <= quest->par && !quest->helped;
}
