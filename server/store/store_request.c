#include "store/store_request.h"

#include "system/log.h"

#include <stdlib.h>

const char *const RANKING_NAMES[] = {"score",  "rating",  "quests",       "bots",  "territory",
                                     "trails", "cutting", "handed-fruit", "teams", NULL};

void store_request_free(StoreRequest *request) {
    if (request->kind == SAVE_ROUND) {
        free(request->round.finishers);
    } else if (request->kind == SAVE_CHECKPOINT || request->kind == READ_CHECKPOINT) {
        free(request->checkpoint.moves);
    } else if (request->kind == READ_RECORD) {
        free(request->record.campaign);
    } else if (request->kind == SAVE_REPORT) {
        free(request->report);
    }
    free(request->json);
    json_decref(request->news);
}

static void log_unsaved(const StoreRequest *request, const char *what, const char *subject,
                        int number) {
    log_line("error: unsaved %s (%s %d) of key %s: %s", what, subject, number,
             key_text(&request->key).text, request->name);
}

void store_request_log_unsaved(const StoreRequest *request) {
    switch (request->kind) {
    case SAVE_ROUND:
        for (int i = 0; i < request->round.count; i++) {
            const Player *player = &request->round.finishers[i].player;
            log_line("error: unsaved result on %s: place %d, score %d: %s", request->round.map,
                     i + 1, player->tally.score, player->profile.name);
        }
        break;
    case SAVE_ACHIEVEMENT:
        log_unsaved(request, "achievement", "number", request->achievement.earned);
        break;
    case SAVE_CHECKPOINT:
        log_unsaved(request, "checkpoint", request->checkpoint.quest,
                    request->checkpoint.move_count);
        break;
    case SAVE_QUEST:
        log_unsaved(request, "quest", request->win.quest, request->win.moves);
        break;
    case SAVE_SANCTION:
    case SAVE_LIFT:
        log_unsaved(request, request->kind == SAVE_LIFT ? "pardon" : "ban or mute",
                    request->sanction.target.text, (int)request->sanction.kind);
        break;
    case SAVE_REPORT:
        log_unsaved(request, "report", request->report->about.text, request->report->line_count);
        break;
    case SAVE_NAME:
    case SAVE_ERASURE:
        log_unsaved(request, request->kind == SAVE_NAME ? "name" : "erasure", "", 0);
        break;
    default:
        break;
    }
}
