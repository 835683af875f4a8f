// The player's record on one server, fetched in the background. docs/progress.md has its fields.
#pragma once

#include "app/visit.h"

#include <jansson.h>

// Starts as {0}.
typedef struct {
    // A visit of its own, or else the session of the game under way and how many records that had.
    Visit *visit;
    const Session *borrowed;
    int records_before;
    // NULL until it has come. Nothing in it is to be trusted.
    json_t *record;
    Error failure;
} Dossier;

void dossier_fetch(Dossier *dossier, App *app, const Plan *plan);
// Free the dossier before the session.
void dossier_fetch_through(Dossier *dossier, Session *session);
// Returns whether it is still on its way.
bool dossier_update(Dossier *dossier, Nanos now);
void dossier_free(Dossier *dossier);

// These give 0 and "" for what is missing or of another type.
int record_int(const json_t *object, const char *key);
const char *record_text(const json_t *object, const char *key);
