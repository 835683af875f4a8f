#include "store/store_request.h"

#include "system/log.h"

#include <stdlib.h>
#include <string.h>

NamedKey named_key_of(const Key *key, const char *name) {
    NamedKey named = {.key = *key};
    memcpy(named.name, name, strnlen(name, sizeof named.name - 1));
    return named;
}

NamedKey guest_with_key(const Key *key) {
    Key hash = key_from_hash(key, sizeof *key);
    Reader bits = reader_of(&hash, sizeof hash);
    return named_key_of(key, text_of("Guest %06d", (int)(reader_fixed(&bits, 8) % 1000000)).text);
}

void store_request_free(StoreRequest *request) {
    switch (request->kind) {
    case SAVE_ROUND:
        free(request->save_round.finishers);
        break;
    case SAVE_CHECKPOINT:
        free(request->save_checkpoint.moves);
        break;
    case SAVE_DAILY:
        free(request->save_daily.solution);
        break;
    case SAVE_ERASURE:
        free(request->save_erasure.backup_folder);
        free(request->save_erasure.result.names_json);
        break;
    case SAVE_REPORT:
        free(request->save_report.lines);
        break;
    case SAVE_EVENT:
        free(request->save_event.json);
        break;
    case READ_CHECKPOINT:
        free(request->read_checkpoint.result.moves);
        break;
    case READ_RECORD:
        free(request->read_record.campaign_json);
        free(request->read_record.result.json);
        break;
    case READ_EXPORT:
        free(request->read_export.result.json);
        break;
    case READ_LEADERBOARD:
        free(request->read_leaderboard.result.json);
        break;
    case READ_DAILY:
        free(request->read_daily.result.json);
        break;
    case READ_DAILY_BOARD:
        free(request->read_daily_board.result.json);
        break;
    case READ_SANCTIONS:
        free(request->read_sanctions.result.json);
        break;
    case READ_REPORTS:
        free(request->read_reports.result.json);
        break;
    case READ_ARRIVAL:
        json_decref(request->read_arrival.result.room);
        break;
    case SYNC_FLEET:
        free(request->sync_fleet.heartbeat_json);
        json_decref(request->sync_fleet.result.fleet);
        break;
    case SAVE_NAME:
    case SAVE_ACHIEVEMENT:
    case SAVE_HELP:
    case SAVE_QUEST:
    case SAVE_SANCTION:
    case SAVE_LIFT:
    case READ_ACHIEVEMENTS:
    case READ_NAMED_KEY:
    case LEAVE_FLEET:
        break;
    }
}

bool store_request_writes(const StoreRequest *request) {
    return request->kind < READ_ACHIEVEMENTS;
}

const Key *store_request_asker(const StoreRequest *request) {
    switch (request->kind) {
    case SAVE_NAME:
        return &request->save_name.player.key;
    case SAVE_ACHIEVEMENT:
        return &request->save_achievement.player.key;
    case SAVE_CHECKPOINT:
        return &request->save_checkpoint.player.key;
    case SAVE_HELP:
        return &request->save_help.player.key;
    case SAVE_QUEST:
        return &request->save_quest.player.key;
    case SAVE_DAILY:
        return &request->save_daily.player.key;
    case SAVE_SANCTION:
        return &request->save_sanction.change.moderator.key;
    case SAVE_LIFT:
        return &request->save_lift.moderator.key;
    case SAVE_REPORT:
        return &request->save_report.reporter.key;
    case READ_ACHIEVEMENTS:
        return &request->read_achievements.player;
    case READ_CHECKPOINT:
        return &request->read_checkpoint.player;
    case READ_RECORD:
        return &request->read_record.player;
    case READ_DAILY:
        return &request->read_daily.player;
    case READ_REPORTS:
        return &request->read_reports.moderator;
    case READ_ARRIVAL:
        return &request->read_arrival.player.key;
    case READ_NAMED_KEY:
        return &request->read_named_key.moderator;
    case SAVE_ROUND:
    case SAVE_ERASURE:
    case SAVE_EVENT:
    case READ_EXPORT:
    case READ_LEADERBOARD:
    case READ_DAILY_BOARD:
    case READ_SANCTIONS:
    case SYNC_FLEET:
    case LEAVE_FLEET:
        break;
    }
    return NULL;
}

static void log_unsaved(const char *what, const char *subject, int number, NamedKey player) {
    log_line("error: an unsaved %s was given up", what);
    log_line("debug: unsaved %s (%s %d) of key %s: %s", what, subject, number,
             key_text(&player.key).text, player.name);
}

static void log_unsaved_sanction(const char *what, const SanctionChange *change) {
    log_unsaved(what, change->target.text, (int)change->kind,
                named_key_of(&change->moderator.key, change->target_name));
}

static void log_unsaved_round(const RoundResult *round) {
    log_line("error: an unsaved round on %s was given up", round->map);
    for (int i = 0; i < round->count; i++) {
        const Player *player = &round->finishers[i].player;
        log_line("debug: unsaved result on %s: place %d, score %d: %s", round->map, i + 1,
                 player->tally.score, player->profile.name);
    }
}

void store_request_log_unsaved(const StoreRequest *request) {
    switch (request->kind) {
    case SAVE_ROUND:
        log_unsaved_round(&request->save_round);
        break;
    case SAVE_NAME:
        log_unsaved("name", "", 0, request->save_name.player);
        break;
    case SAVE_ACHIEVEMENT:
        log_unsaved("achievement", "number", request->save_achievement.achievement,
                    request->save_achievement.player);
        break;
    case SAVE_CHECKPOINT:
        log_unsaved("checkpoint", request->save_checkpoint.quest,
                    request->save_checkpoint.move_count, request->save_checkpoint.player);
        break;
    case SAVE_HELP:
        log_unsaved("mark of help", request->save_help.quest, 0, request->save_help.player);
        break;
    case SAVE_QUEST:
        log_unsaved("quest", request->save_quest.quest, request->save_quest.moves,
                    request->save_quest.player);
        break;
    case SAVE_DAILY:
        log_unsaved("daily puzzle", day_text(request->save_daily.day).text,
                    request->save_daily.moves, request->save_daily.player);
        break;
    case SAVE_SANCTION:
        log_unsaved_sanction("ban or mute", &request->save_sanction.change);
        break;
    case SAVE_LIFT:
        log_unsaved_sanction("pardon", &request->save_lift);
        break;
    case SAVE_ERASURE:
        log_unsaved("erasure", "", 0, (NamedKey){.key = request->save_erasure.player});
        break;
    case SAVE_REPORT:
        log_unsaved("report", request->save_report.text, request->save_report.line_count,
                    request->save_report.reporter);
        break;
    default:
        break;
    }
}
