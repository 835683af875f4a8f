#include "moderation/moderator_commands.h"

#include "base/alloc.h"
#include "system/json_line.h"
#include "system/log.h"
#include "system/name.h"

#include "system/words.h"

#include <ctype.h>
#include <sodium.h>
#include <string.h>
#include <time.h>

enum { REPORTS_SHOWN = 5 };

static void tell_moderators(const RoomManager *rooms, const Key *except, Notice notice) {
    for (int i = 0; i < rooms->count; i++) {
        const Room *room = rooms->items[i];
        for (int j = 0; j < room->member_count; j++) {
            const Member *member = room->members[j];
            if (member->is_moderator && !key_equals(&member->key, except)) {
                member_tell(member, notice);
            }
        }
    }
}

static const char *shown_reason(const CommandCall *call, const NamedPlayer *target) {
    return member_is_muted(call->caller) ? "" : target->reason;
}

static void save_report(Moderation *moderation, const CommandCall *call, NamedKey about,
                        const char *text) {
    const Member *caller = call->caller;
    const Room *room = call->room;
    SaveReport report = {.reporter = named_key_of(&caller->key, caller->hello.name),
                         .about = about,
                         .made_unix = time(NULL),
                         .lines = alloc_zeroed(MOST_REPORTED_LINES, sizeof(SpokenLine)),
                         .line_count = room->line_count};
    randombytes_buf(&report.token, sizeof report.token);
    for (int i = 0; i < report.line_count; i++) {
        report.lines[i] = room->lines[i];
    }
    text_copy_printable(report.text, sizeof report.text, text);
    Notice notice = NOTICE(NOTICE_NEW_REPORT, .name = caller->hello.name, .text = report.text,
                           .number = room->arena->number);
    log_line("arena %d: a player made a report", room->arena->number);
    LOG_PLAY(room->arena, "debug: %s", notice_in_english(&notice).text);
    tell_moderators(call->rooms, &report.about.key, notice);
    store_add(moderation->store, &(StoreRequest){.kind = SAVE_REPORT, .save_report = report});
}

// A report is never lost for want of a name, since the player may have gone. A muted player's has
// no words of their own, so it needs one.
bool moderator_command_report(Moderation *moderation, const CommandCall *call, Notice *refusal) {
    const Command *command = call->command;
    const Member *caller = call->caller;
    if (!command->player && !command->name[0] && !command->text[0]) {
        return REFUSE(refusal, NOTICE_REPORT_EMPTY);
    }
    NamedPlayer about;
    bool is_found = command_call_find_player(call, &about, refusal);
    if (!is_found && member_is_muted(caller)) {
        return false;
    }
    if (!room_manager_allows(call->rooms, caller, LIMIT_REPORTS, call->now)) {
        return REFUSE(refusal, NOTICE_REPORTS_TOO_OFTEN);
    }
    const char *name = is_found ? about.name : command->name;
    const char *reason = is_found ? shown_reason(call, &about) : command->text;
    save_report(moderation, call, is_found ? named_key_of(&about.key, about.name) : (NamedKey){0},
                text_of("%s%s%s", name, name[0] && reason[0] ? " " : "", reason).text);
    return true;
}

bool moderator_command_report_map(Moderation *moderation, const CommandCall *call,
                                  Notice *refusal) {
    if (!room_manager_allows(call->rooms, call->caller, LIMIT_REPORTS, call->now)) {
        return REFUSE(refusal, NOTICE_REPORTS_TOO_OFTEN);
    }
    const NamedKey *sender = &call->room->lobby->host_map.sender;
    const char *reason = member_is_muted(call->caller) ? "" : call->command->text;
    room_remember_host_map(call->room);
    save_report(moderation, call, *sender,
                text_of("the map from %s%s%s", sender->name, reason[0] ? ": " : "", reason).text);
    return true;
}

void moderator_command_list_reports(Moderation *moderation, const CommandCall *call) {
    ReadReports read = {.moderator = call->caller->key, .limit = REPORTS_SHOWN};
    store_add(moderation->store, &(StoreRequest){.kind = READ_REPORTS, .read_reports = read});
}

static bool find_target(const Moderation *moderation, const CommandCall *call, NamedPlayer *target,
                        Notice *refusal) {
    if (!command_call_find_player(call, target, refusal)) {
        return false;
    }
    if (key_equals(&target->key, &call->caller->key)) {
        return REFUSE(refusal, NOTICE_TARGET_IS_YOU);
    }
    if (key_list_has(&moderation->access.moderators, &target->key)) {
        return REFUSE(refusal, NOTICE_TARGET_IS_MODERATOR, .name = target->name);
    }
    return true;
}

// A new key is free, so their address is kept out too, unless someone who stays is at it.
static Barred barred_by_host(const CommandCall *call, const NamedPlayer *target) {
    Barred barred = {.key = target->key};
    if (!target->member || !target->member->address_tag) {
        return barred;
    }
    for (int i = 0; i < call->room->member_count; i++) {
        const Member *other = call->room->members[i];
        if (other->address_tag == target->member->address_tag &&
            !key_equals(&other->key, &target->key)) {
            return barred;
        }
    }
    barred.by_address = true;
    barred.address = target->member->address;
    return barred;
}

bool moderator_command_kick(Moderation *moderation, const CommandCall *call, Notice *refusal) {
    const Member *caller = call->caller;
    const Arena *arena = call->room->arena;
    NamedPlayer target;
    if (!find_target(moderation, call, &target, refusal)) {
        return false;
    }
    if (member_is_host(caller) && (!target.member || target.member->room == call->room)) {
        LOG_PLAY(arena, "arena %d: its host removed a player", arena->number);
        LOG_PLAY(arena, "debug: arena %d: its host, %s, removed %s", arena->number,
                 caller->hello.name, target.name);
        moderation_remove_from_room(
            moderation, call->room, barred_by_host(call, &target),
            NOTICE(NOTICE_REMOVED_BY_HOST, .text = shown_reason(call, &target)), call->now);
    } else if (moderation_disconnect(
                   moderation, &(SanctionTarget){.is_key = true, .key = target.key},
                   NOTICE(NOTICE_REMOVED_BY_MODERATOR, .text = shown_reason(call, &target)),
                   call->now) > 0) {
        log_line("a moderator kicked a player");
        LOG_PLAY(arena, "debug: %s kicked %s with key %s: %s", moderation_actor(caller).text,
                 target.name, key_text(&target.key).text, target.reason);
    } else {
        return REFUSE(refusal, NOTICE_TARGET_HAS_LEFT, .name = target.name);
    }
    TELL(caller, NOTICE_TARGET_REMOVED, .name = target.name);
    return true;
}

// Such as "for an hour", "2 days" or "until tomorrow".
static bool mentions_time(const char *reason) {
    static const char *const WORDS[] = {
        "second", "seconds", "minute", "minutes", "min",      "mins",  "hour",
        "hours",  "day",     "days",   "week",    "weeks",    "month", "months",
        "year",   "years",   "today",  "tonight", "tomorrow", "until", NULL};
    static const char BETWEEN_WORDS[] = " ,.;:()";
    while (reason[0]) {
        size_t size = strcspn(reason, BETWEEN_WORDS);
        if (isdigit((unsigned char)reason[0]) ||
            words_find(WORDS, text_of("%.*s", (int)size, reason).text) >= 0) {
            return true;
        }
        reason += size + strspn(reason + size, BETWEEN_WORDS);
    }
    return false;
}

bool moderator_command_impose(Moderation *moderation, const CommandCall *call, SanctionKind kind,
                              Notice *refusal) {
    int seconds = call->command->seconds;
    NamedPlayer target;
    if (!find_target(moderation, call, &target, refusal)) {
        return false;
    }
    // A time that was taken for a reason would ban for good someone who was meant for an hour.
    if (!seconds && mentions_time(target.reason)) {
        return REFUSE(refusal, NOTICE_TIME_NOT_VALID);
    }
    Sanction sanction = {.target = {.is_key = true, .key = target.key},
                         .expires_unix = seconds ? time(NULL) + seconds : 0};
    text_copy_printable(sanction.reason, sizeof sanction.reason, shown_reason(call, &target));
    StoreRequest save = {.kind = SAVE_SANCTION};
    if (!moderation_impose(moderation, call->caller, kind, &sanction, call->now,
                           &save.save_sanction)) {
        return REFUSE(refusal, NOTICE_TOO_MANY_SANCTIONS, .number = MOST_SANCTIONS);
    }
    memcpy(save.save_sanction.change.target_name, target.name, NAME_CAPACITY);
    store_add(moderation->store, &save);
    return true;
}

// The player is seldom here, so the database is asked whose name it is.
bool moderator_command_lift(Moderation *moderation, const CommandCall *call, SanctionKind kind,
                            Notice *refusal) {
    ReadNamedKey read = {.moderator = call->caller->key, .prefers_sanctioned = true, .kind = kind};
    if (!name_tidy(call->command->name, read.name, sizeof read.name, &(Error){0})) {
        return REFUSE(refusal, NOTICE_NO_PLAYER_NAMED);
    }
    store_add(moderation->store, &(StoreRequest){.kind = READ_NAMED_KEY, .read_named_key = read});
    return true;
}

static void lift_if_found(Moderation *moderation, const Member *caller, const ReadNamedKey *read) {
    SanctionTarget target = {.is_key = true, .key = read->result.key};
    StoreRequest save = {.kind = SAVE_LIFT};
    bool is_someone_else = read->result.found && !key_equals(&target.key, &caller->key);
    if (!is_someone_else ||
        !moderation_lift(moderation, caller, read->kind, &target, &save.save_lift)) {
        TELL(caller, read->kind == SANCTION_BAN ? NOTICE_NO_BAN_TO_LIFT : NOTICE_NO_MUTE_TO_LIFT,
             .name = read->name);
        return;
    }
    memcpy(save.save_lift.target_name, read->name, NAME_CAPACITY);
    store_add(moderation->store, &save);
}

static void tell_reports(const Member *caller, const char *json) {
    json_t *reports = json_loads(json ? json : "", 0, NULL);
    if (json_array_size(reports) == 0) {
        TELL(caller, reports ? NOTICE_NO_REPORTS : NOTICE_REPORTS_UNREADABLE);
    }
    for (size_t i = json_array_size(reports); i-- > 0;) {
        const json_t *report = json_array_get(reports, i);
        Text minute = text_of("%.16s", json_field_text(report, "made_at"));
        TELL(caller, NOTICE_EARLIER_REPORT, .subject = minute.text,
             .name = json_field_text(report, "name"), .text = json_field_text(report, "text"));
    }
    json_decref(reports);
}

static void tell_imposed(const Member *caller, const SaveSanction *saved) {
    bool is_ban = saved->change.kind == SANCTION_BAN;
    NoticeCode code = is_ban ? NOTICE_TARGET_BANNED : NOTICE_TARGET_MUTED;
    if (saved->expires_unix) {
        code = is_ban ? NOTICE_TARGET_BANNED_UNTIL : NOTICE_TARGET_MUTED_UNTIL;
    }
    TELL(caller, code, .name = saved->change.target_name, .number = saved->expires_unix);
}

void moderator_commands_take_reply(Moderation *moderation, const Member *caller,
                                   const StoreRequest *done) {
    if (done->kind == SAVE_REPORT) {
        TELL(caller, NOTICE_REPORT_SAVED);
    } else if (done->kind == SAVE_SANCTION) {
        tell_imposed(caller, &done->save_sanction);
    } else if (done->kind == SAVE_LIFT) {
        const SanctionChange *change = &done->save_lift;
        TELL(caller, change->kind == SANCTION_BAN ? NOTICE_TARGET_UNBANNED : NOTICE_TARGET_UNMUTED,
             .name = change->target_name);
    } else if (done->kind == READ_REPORTS && caller->is_moderator) {
        tell_reports(caller, done->read_reports.result.json);
    } else if (done->kind == READ_NAMED_KEY && caller->is_moderator) {
        lift_if_found(moderation, caller, &done->read_named_key);
    }
}
