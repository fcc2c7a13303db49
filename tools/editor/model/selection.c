#include "editor/model/selection.h"

#include "editor/model/edits.h"

// These name one another's frames, so they go together and in this order.
static const mote_property art_properties[] = {MOTE_PROP_TEXTURE_ATLAS, MOTE_PROP_TEXTURE_FRAMES, MOTE_PROP_CLIPS,
                                               MOTE_PROP_TEXTURE_WEIGHTS};

enum {
    ART_PROPERTIES = sizeof art_properties / sizeof *art_properties
};

bool selection_has(const document *self, int emitter) {
    return emitter == self->emitter || (self->selected.has[self->emitter] && self->selected.has[emitter]);
}

emitter_set selection_set(const document *self) {
    emitter_set set = {{false}};
    for (int i = 0; i < mote_effect_emitter_count(self->effect); i++) {
        set.has[i] = selection_has(self, i);
    }
    return set;
}

int selection_count(const document *self) {
    int count = 0;
    for (int i = 0; i < mote_effect_emitter_count(self->effect); i++) {
        count += selection_has(self, i);
    }
    return count;
}

void selection_keep_apart(document *self) {
    self->selected = selection_set(self);
    mote_effect_release(self->last_shared);
    self->last_shared = selection_count(self) > 1 ? mote_effect_copy(self->effect) : NULL;
}

void selection_change(document *self, int emitter, selecting how) {
    selection_share_changes(self);
    int count = mote_effect_emitter_count(self->effect);
    if (how == SELECT_TOGGLE && selection_has(self, emitter)) {
        self->selected.has[emitter] = selection_count(self) == 1;
        for (int i = 0; i < count && !self->selected.has[self->emitter]; i++) {
            self->emitter = i;
        }
    } else if (how == SELECT_RANGE) {
        for (int i = 0; i < count; i++) {
            self->selected.has[i] = (i - emitter) * (i - self->emitter) <= 0;
        }
    } else {
        self->selected = how == SELECT_TOGGLE ? self->selected : (emitter_set){{false}};
        self->selected.has[emitter] = true;
        self->emitter = emitter;
    }
    selection_keep_apart(self);
}

void selection_take_all(document *self) {
    selection_share_changes(self);
    for (int i = 0; i < mote_effect_emitter_count(self->effect); i++) {
        self->selected.has[i] = true;
    }
    selection_keep_apart(self);
}

// An emitter's name, whether it is muted, and what it spawns or nests are its own.
static bool is_shared(mote_property property) {
    return property != MOTE_PROP_NAME && property != MOTE_PROP_ENABLED && property != MOTE_PROP_SPAWNS &&
           property != MOTE_PROP_EFFECT && property_info(property).list != MOTE_PROP_SPAWNS;
}

static bool is_art(mote_property property) {
    for (int i = 0; i < ART_PROPERTIES; i++) {
        if (art_properties[i] == property) {
            return true;
        }
    }
    return property_info(property).list == MOTE_PROP_CLIPS;
}

// A change being repeated.
typedef struct change {
    document *work;
    const mote_effect *before, *after;
    int from, to; // emitters
} change;

static bool has_changed(const change *self, mote_property property, int item) {
    slot at = {self->from, property, item};
    return !slot_equals(self->before, at, self->after, at);
}

static bool has_item(const mote_effect *effect, slot at) {
    int list = property_info(at.property).list;
    return list < 0 || at.item < emitter_number(effect, at.emitter, (mote_property)list);
}

// A nested effect has few properties, and some that no emitter has. A file would lose the rest.
static bool can_take(const change *self, mote_property property) {
    bool involves_nested = nested_effect(self->after, self->from) || nested_effect(self->after, self->to);
    return !involves_nested || slot_applies(self->after, (slot){self->to, property, 0});
}

static void repeat_value(const change *self, mote_property property, int item) {
    slot to = {self->to, property, item};
    if (property == MOTE_PROP_SHAPE_TYPE) {
        edit_set_shape(self->work, self->to, (mote_shape_type)emitter_number(self->after, self->from, property));
    } else if (has_item(self->work->effect, to)) {
        edit_copy_value(self->work, to, self->after, (slot){self->from, property, item});
    }
}

static void repeat_art(const change *self) {
    for (int i = ART_PROPERTIES - 1; i > 0; i--) {
        edit_set(self->work, (slot){self->to, art_properties[i], 0}, NULL);
    }
    for (int i = 0; i < ART_PROPERTIES; i++) {
        repeat_value(self, art_properties[i], 0);
    }
}

static bool has_item_changed(const change *self, mote_property list, int item) {
    for (int member = 0; member < mote_property_count(); member++) {
        if (property_info(member).list == (int)list && has_changed(self, (mote_property)member, item)) {
            return true;
        }
    }
    return false;
}

// The other emitter keeps its own items. One is appended, or the one at the same place is removed or changed.
static void repeat_list(const change *self, mote_property list) {
    int before = (int)emitter_number(self->before, self->from, list);
    int after = (int)emitter_number(self->after, self->from, list);
    int own = (int)emitter_number(self->work->effect, self->to, list);
    int first = 0;
    while (first < after && first < before && !has_item_changed(self, list, first)) {
        first++;
    }
    if (after < before && first < own) {
        edit_remove_item(self->work, (slot){self->to, list, first});
    } else if (after > before && !edit_set_number(self->work, (slot){self->to, list, 0}, own + 1)) {
        return;
    }
    for (int position = 0; after >= before && position < mote_property_count(); position++) {
        mote_property member = (mote_property)mote_property_at(position);
        for (int item = first; property_info(member).list == (int)list && item < after; item++) {
            if (item == before) {
                edit_copy_value(self->work, (slot){self->to, member, own}, self->after,
                                (slot){self->from, member, item});
            } else if (item < before && has_changed(self, member, item)) {
                repeat_value(self, member, item);
            }
        }
    }
}

static void repeat_changes(const change *self) {
    // A new shape fills in the sizes that each emitter lacks, which are not the same for all.
    if (has_changed(self, MOTE_PROP_SHAPE_TYPE, 0) && can_take(self, MOTE_PROP_SHAPE_TYPE)) {
        repeat_value(self, MOTE_PROP_SHAPE_TYPE, 0);
        return;
    }
    bool has_new_art = false;
    for (int position = 0; position < mote_property_count(); position++) {
        mote_property property = (mote_property)mote_property_at(position);
        mote_property_info info = property_info(property);
        if (info.list >= 0 || !is_shared(property) || !can_take(self, property) || !has_changed(self, property, 0)) {
            continue;
        }
        if (is_art(property)) {
            has_new_art = true;
        } else if (info.kind == MOTE_KIND_LIST) {
            repeat_list(self, property);
        } else {
            repeat_value(self, property, 0);
        }
    }
    if (has_new_art) {
        repeat_art(self);
    }
}

void selection_share_changes(document *self) {
    mote_effect *after = self->last_shared && *self->pending.text ? mote_effect_copy(self->effect) : NULL;
    for (int other = 0; after && other < mote_effect_emitter_count(after); other++) {
        if (other != self->emitter && selection_has(self, other)) {
            repeat_changes(&(change){self, self->last_shared, after, self->emitter, other});
        }
    }
    mote_effect_release(after);
    selection_keep_apart(self);
}

bool selection_is_mixed(const document *self, slot at) {
    for (int i = 0; self->last_shared && is_shared(at.property) && i < mote_effect_emitter_count(self->effect); i++) {
        slot other = {i, at.property, at.item};
        if (selection_has(self, i) && has_item(self->effect, other) &&
            !slot_equals(self->effect, at, self->effect, other)) {
            return true;
        }
    }
    return false;
}

void selection_share_value(document *self, slot at) {
    mote_effect *source = is_shared(at.property) ? mote_effect_copy(self->effect) : NULL;
    for (int other = 0; source && other < mote_effect_emitter_count(source); other++) {
        change task = {self, source, source, at.emitter, other};
        if (other == at.emitter || !selection_has(self, other) || !can_take(&task, at.property)) {
            continue;
        }
        if (is_art(at.property)) {
            repeat_art(&task);
        } else {
            repeat_value(&task, at.property, at.item);
        }
    }
    mote_effect_release(source);
    selection_keep_apart(self);
}
