// Keeps unsaved work on disk, and finds what an editor that crashed left there.
//
// Each editor owns a numbered place in one folder: N.json is the work, N.from says which file it belongs to, and N.lock
// is held while the editor lives. Work whose lock is free was abandoned.
#ifndef MOTE_EDITOR_RECOVERY_H
#define MOTE_EDITOR_RECOVERY_H

#include "editor/model/document.h"

typedef struct recovery_place {
    path stem; // empty if there is none
    int lock;
} recovery_place;

typedef struct recovery {
    path folder;
    recovery_place own, abandoned;
    uint64_t kept_revision; // 0 if nothing is kept

    // Of the abandoned work.
    path file;
    document_kind kind;
    uint64_t stamp;
} recovery;

// Claims a place, and looks for abandoned work. With an empty `folder` nothing is kept.
void recovery_start(recovery *self, const char *folder);
// What is kept stays, to be offered at the next start.
void recovery_stop(recovery *self);

// Brings what is kept up to date: the document if it is unsaved, else nothing.
bool recovery_keep(recovery *self, const document *work, mote_report *report);
void recovery_drop(recovery *self);

bool recovery_has_offer(const recovery *self);
// If it fails, the work stays on disk.
bool recovery_accept(recovery *self, document *into);
// Deletes the work on offer, and looks for more.
void recovery_decline(recovery *self);

#endif
