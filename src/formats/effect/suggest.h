// Finding the word that a misspelt one was meant to be.
#ifndef MOTE_FORMATS_EFFECT_SUGGEST_H
#define MOTE_FORMATS_EFFECT_SUGGEST_H

#include <stddef.h>

// Starts zeroed but for `typed`.
typedef struct mote_suggestion {
    const char *typed;
    const char *best; // NULL until something has been offered
    int best_length;
    int distance;
} mote_suggestion;

// Keeps the first `length` bytes of `word` if they are the nearest so far.
void mote_suggestion_offer(mote_suggestion *suggestion, const char *word, size_t length);
// The nearest of a list that ends in NULL.
const char *mote_nearest_word(const char *typed, const char *const *words);

#endif
