#include "store/write_json.h"

#include "base/alloc.h"
#include "system/json_line.h"

#include <stddef.h>
#include <stdio.h>
#include <string.h>

typedef enum { AS_INT, AS_INT64, AS_BOOL, AS_REAL, AS_KEY, AS_OWNED_TEXT, AS_TEXT } FieldType;

// A list of these ends with one that has no name.
typedef struct {
    const char *name;
    FieldType type;
    size_t offset;
    size_t size;
} Field;

// A field has the name of its member, and one that a file lacks is read as zero.
// clang-format off
#define FIELD(owner, member) {#member, \
    _Generic(&((owner *)NULL)->member, int *: AS_INT, unsigned *: AS_INT, int64_t *: AS_INT64, bool *: AS_BOOL, \
             double *: AS_REAL, Key *: AS_KEY, char **: AS_OWNED_TEXT, char (*)[]: AS_TEXT), \
    offsetof(owner, member), sizeof(((owner *)NULL)->member)}
// NOLINTBEGIN(bugprone-macro-parentheses): the name of a member cannot have them.
#define NAMED_KEY(owner, member) FIELD(owner, member.key), FIELD(owner, member.name)
#define TALLY(owner, member) FIELD(owner, member.score), FIELD(owner, member.kills), \
    FIELD(owner, member.deaths), FIELD(owner, member.longest), FIELD(owner, member.lasted)
// NOLINTEND(bugprone-macro-parentheses)

static const Field ROUND[] = {
    FIELD(RoundResult, mode), FIELD(RoundResult, options.cutting), FIELD(RoundResult, options.handed_fruit),
    FIELD(RoundResult, options.teams), FIELD(RoundResult, map), FIELD(RoundResult, map_id),
    FIELD(RoundResult, token), FIELD(RoundResult, ended_unix), FIELD(RoundResult, seconds),
    FIELD(RoundResult, complete), FIELD(RoundResult, ranked), FIELD(RoundResult, is_private), {0}};
static const Field FINISHER[] = {
    FIELD(Finisher, player.profile.name), FIELD(Finisher, player.profile.bot), TALLY(Finisher, player.tally),
    FIELD(Finisher, has_record), FIELD(Finisher, key), FIELD(Finisher, quit), FIELD(Finisher, team),
    TALLY(Finisher, team_tally), FIELD(Finisher, on_ladder), FIELD(Finisher, address_tag), {0}};
static const Field NAME[] = {NAMED_KEY(SaveName, player), {0}};
static const Field ACHIEVEMENT[] = {NAMED_KEY(SaveAchievement, player), FIELD(SaveAchievement, achievement), {0}};
static const Field CHECKPOINT[] = {
    NAMED_KEY(SaveCheckpoint, player), FIELD(SaveCheckpoint, quest), FIELD(SaveCheckpoint, moves),
    FIELD(SaveCheckpoint, move_count), {0}};
static const Field HELP[] = {NAMED_KEY(SaveHelp, player), FIELD(SaveHelp, quest), {0}};
static const Field QUEST[] = {
    NAMED_KEY(SaveQuest, player), FIELD(SaveQuest, quest), FIELD(SaveQuest, moves), FIELD(SaveQuest, helped), {0}};
static const Field DAILY[] = {
    NAMED_KEY(SaveDaily, player), FIELD(SaveDaily, day), FIELD(SaveDaily, moves), FIELD(SaveDaily, par),
    FIELD(SaveDaily, helped), FIELD(SaveDaily, won_unix), FIELD(SaveDaily, is_on_its_day),
    FIELD(SaveDaily, solution), FIELD(SaveDaily, quest), FIELD(SaveDaily, is_for_board), {0}};
static const Field SANCTION[] = {
    FIELD(SaveSanction, change.kind), FIELD(SaveSanction, change.target.text), FIELD(SaveSanction, change.target_name),
    NAMED_KEY(SaveSanction, change.moderator), FIELD(SaveSanction, reason), FIELD(SaveSanction, expires_unix), {0}};
static const Field LIFT[] = {FIELD(SanctionChange, kind), FIELD(SanctionChange, target.text), {0}};
static const Field ERASURE[] = {FIELD(SaveErasure, player), FIELD(SaveErasure, backup_folder), {0}};
static const Field REPORT[] = {
    NAMED_KEY(SaveReport, reporter), FIELD(SaveReport, token), FIELD(SaveReport, made_unix),
    NAMED_KEY(SaveReport, about), FIELD(SaveReport, text), {0}};
static const Field LINE[] = {FIELD(SpokenLine, key), FIELD(SpokenLine, name), FIELD(SpokenLine, text), {0}};
// clang-format on

static const struct {
    StoreRequestKind kind;
    const char *name;
    const Field *fields;
} KINDS[] = {
    {SAVE_ROUND, "round", ROUND},
    {SAVE_NAME, "name", NAME},
    {SAVE_ACHIEVEMENT, "achievement", ACHIEVEMENT},
    {SAVE_CHECKPOINT, "checkpoint", CHECKPOINT},
    {SAVE_HELP, "help", HELP},
    {SAVE_QUEST, "quest", QUEST},
    {SAVE_DAILY, "daily", DAILY},
    {SAVE_SANCTION, "sanction", SANCTION},
    {SAVE_LIFT, "lift", LIFT},
    {SAVE_ERASURE, "erasure", ERASURE},
    {SAVE_REPORT, "report", REPORT},
};

static json_t *field_to_json(const Field *field, const void *place) {
    switch (field->type) {
    case AS_INT:
        return json_integer(*(const int *)place);
    case AS_INT64:
        return json_integer(*(const int64_t *)place);
    case AS_BOOL:
        return json_boolean(*(const bool *)place);
    case AS_REAL:
        return json_real(*(const double *)place);
    case AS_KEY:
        return json_string(key_text(place).text);
    case AS_OWNED_TEXT:
        return json_string(*(char *const *)place);
    case AS_TEXT:
        break;
    }
    return json_string(place);
}

static void field_from_json(const Field *field, const json_t *object, void *place) {
    const json_t *value = json_object_get(object, field->name);
    const char *text = json_field_text(object, field->name);
    switch (field->type) {
    case AS_INT:
        *(int *)place = (int)json_integer_value(value);
        break;
    case AS_INT64:
        *(int64_t *)place = json_integer_value(value);
        break;
    case AS_BOOL:
        *(bool *)place = json_is_true(value);
        break;
    case AS_REAL:
        *(double *)place = json_number_value(value);
        break;
    case AS_KEY:
        key_from_text(text, place);
        break;
    case AS_OWNED_TEXT:
        *(char **)place = alloc_text(text);
        break;
    case AS_TEXT:
        snprintf(place, field->size, "%s", text);
        break;
    }
}

static json_t *fields_to_json(const Field *fields, const void *owner) {
    json_t *object = json_object();
    for (const Field *field = fields; field->name; field++) {
        json_object_set_new(object, field->name,
                            field_to_json(field, (const char *)owner + field->offset));
    }
    return object;
}

static void fields_from_json(const Field *fields, const json_t *object, void *owner) {
    for (const Field *field = fields; field->name; field++) {
        field_from_json(field, object, (char *)owner + field->offset);
    }
}

static json_t *finishers_to_json(const RoundResult *round) {
    json_t *list = json_array();
    for (int i = 0; i < round->count; i++) {
        json_t *counts = json_object();
        for (int statistic = 0; statistic < STATISTIC_COUNT; statistic++) {
            int count = round->finishers[i].counts.of[statistic];
            if (count != 0) {
                json_object_set_new(counts, STATISTICS[statistic].name, json_integer(count));
            }
        }
        json_t *finisher = fields_to_json(FINISHER, &round->finishers[i]);
        json_object_set_new(finisher, "counts", counts);
        json_array_append_new(list, finisher);
    }
    return list;
}

static void finishers_from_json(const json_t *list, RoundResult *round) {
    round->count = (int)json_array_size(list);
    round->finishers = alloc_zeroed(json_array_size(list), sizeof(Finisher));
    for (int i = 0; i < round->count; i++) {
        const json_t *object = json_array_get(list, (size_t)i);
        Finisher *finisher = &round->finishers[i];
        fields_from_json(FINISHER, object, finisher);
        finisher->mode = round->mode;
        for (int statistic = 0; statistic < STATISTIC_COUNT; statistic++) {
            finisher->counts.of[statistic] =
                json_field_int(json_object_get(object, "counts"), STATISTICS[statistic].name);
        }
    }
}

static json_t *lines_to_json(const SaveReport *report) {
    json_t *list = json_array();
    for (int i = 0; i < report->line_count; i++) {
        json_array_append_new(list, fields_to_json(LINE, &report->lines[i]));
    }
    return list;
}

static void lines_from_json(const json_t *list, SaveReport *report) {
    report->line_count = (int)json_array_size(list);
    report->lines = alloc_zeroed(json_array_size(list), sizeof(SpokenLine));
    for (int i = 0; i < report->line_count; i++) {
        fields_from_json(LINE, json_array_get(list, (size_t)i), &report->lines[i]);
    }
}

// Every kind's arguments start where a round's do, since they share a union.
json_t *write_to_json(const StoreRequest *request) {
    for (int i = 0; i < COUNT_OF(KINDS); i++) {
        if (KINDS[i].kind != request->kind) {
            continue;
        }
        json_t *json = fields_to_json(KINDS[i].fields, &request->save_round);
        json_object_set_new(json, "write", json_string(KINDS[i].name));
        if (request->kind == SAVE_ROUND) {
            json_object_set_new(json, "finishers", finishers_to_json(&request->save_round));
        } else if (request->kind == SAVE_REPORT) {
            json_object_set_new(json, "lines", lines_to_json(&request->save_report));
        }
        return json;
    }
    return NULL;
}

// These numbers are used as indexes, or in sums.
static bool is_in_range(const StoreRequest *request) {
    switch (request->kind) {
    case SAVE_ROUND:
        return request->save_round.mode < MODE_COUNT && request->save_round.count > 0;
    case SAVE_ACHIEVEMENT:
        return (unsigned)request->save_achievement.achievement < ACHIEVEMENT_COUNT;
    case SAVE_DAILY:
        return request->save_daily.day >= -LAST_DAY && request->save_daily.day <= LAST_DAY;
    case SAVE_SANCTION:
        return request->save_sanction.change.kind < SANCTION_KINDS;
    case SAVE_LIFT:
        return request->save_lift.kind < SANCTION_KINDS;
    default:
        return true;
    }
}

bool write_from_json(const json_t *json, StoreRequest *request) {
    memset(request, 0, sizeof *request);
    for (int i = 0; i < COUNT_OF(KINDS); i++) {
        if (strcmp(KINDS[i].name, json_field_text(json, "write")) != 0) {
            continue;
        }
        request->kind = KINDS[i].kind;
        fields_from_json(KINDS[i].fields, json, &request->save_round);
        if (request->kind == SAVE_ROUND) {
            finishers_from_json(json_object_get(json, "finishers"), &request->save_round);
        } else if (request->kind == SAVE_REPORT) {
            lines_from_json(json_object_get(json, "lines"), &request->save_report);
        }
        return is_in_range(request);
    }
    return false;
}
