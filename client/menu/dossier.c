#include "menu/dossier.h"

void dossier_fetch(Dossier *dossier, App *app, const Plan *plan) {
    dossier_free(dossier);
    Plan quiet = *plan;
    quiet.open_to_lan = false;
    dossier->visit = visit_begin(app, &quiet, (SessionOptions){.browsing = true});
}

void dossier_fetch_through(Dossier *dossier, Session *session) {
    dossier_free(dossier);
    dossier->borrowed = session;
    dossier->records_before = session->records;
    session_ask_for_record(session);
}

bool dossier_update(Dossier *dossier, Nanos now) {
    if (dossier->visit) {
        visit_update(dossier->visit, now);
        dossier->failure = dossier->visit->ending;
    }
    const Session *session = dossier->visit ? dossier->visit->session : dossier->borrowed;
    if (session && session->records > dossier->records_before) {
        dossier->record =
            json_loadb((const char *)session->record.data, session->record.size, 0, NULL);
        if (json_object_size(dossier->record) == 0) {
            error_format(&dossier->failure, "The server could not read its records.");
        }
    }
    if (dossier->record || dossier->failure.text[0]) {
        visit_end(dossier->visit);
        dossier->visit = NULL;
        dossier->borrowed = NULL;
    }
    return dossier->visit || dossier->borrowed;
}

void dossier_free(Dossier *dossier) {
    visit_end(dossier->visit);
    json_decref(dossier->record);
    *dossier = (Dossier){0};
}

int record_int(const json_t *object, const char *key) {
    return (int)fmax(fmin(json_number_value(json_object_get(object, key)), INT32_MAX), -INT32_MAX);
}

const char *record_text(const json_t *object, const char *key) {
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : "";
}
