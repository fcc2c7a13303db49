#include "formats/effect/suggest.h"

#include <stdbool.h>
#include <string.h>

enum {
    LONGEST_WORD = 48
};

// Case, dashes and underscores make no difference, so that "rate_by_distance" is nearest to "rateByDistance".
static int fold(const char *word, size_t length, char *folded) {
    int count = 0;
    for (size_t i = 0; i < length && word[i] && count < LONGEST_WORD; i++) {
        if (word[i] != '_' && word[i] != '-') {
            folded[count++] = (char)(word[i] >= 'A' && word[i] <= 'Z' ? word[i] - 'A' + 'a' : word[i]);
        }
    }
    return count;
}

static int least(int a, int b) {
    return a < b ? a : b;
}

// Insertions, deletions, changes and swaps of neighbours.
static int edit_distance(const char *a, int a_length, const char *b, int b_length) {
    unsigned char cost[LONGEST_WORD + 1][LONGEST_WORD + 1] = {{0}};
    for (int i = 0; i <= a_length; i++) {
        for (int k = 0; k <= b_length; k++) {
            int best = i + k;
            if (i > 0 && k > 0) {
                best = least(least(cost[i - 1][k], cost[i][k - 1]) + 1, cost[i - 1][k - 1] + (a[i - 1] != b[k - 1]));
            }
            if (i > 1 && k > 1 && a[i - 1] == b[k - 2] && a[i - 2] == b[k - 1]) {
                best = least(best, cost[i - 2][k - 2] + 1);
            }
            cost[i][k] = (unsigned char)best;
        }
    }
    return cost[a_length][b_length];
}

void mote_suggestion_offer(mote_suggestion *suggestion, const char *word, size_t length) {
    char typed[LONGEST_WORD] = "";
    char known[LONGEST_WORD] = "";
    int typed_length = fold(suggestion->typed, 2 * LONGEST_WORD, typed);
    int known_length = fold(word, length, known);
    int distance = edit_distance(typed, typed_length, known, known_length);
    // "lifetime" means "life", however many letters were added.
    int shared = least(typed_length, known_length);
    bool is_prefix = shared >= 4 && memcmp(typed, known, (size_t)shared) == 0;
    distance = is_prefix ? least(distance, 2) : distance;
    if (!suggestion->best || distance < suggestion->distance) {
        *suggestion = (mote_suggestion){suggestion->typed, word, (int)length, distance};
    }
}

const char *mote_nearest_word(const char *typed, const char *const *words) {
    mote_suggestion suggestion = {.typed = typed};
    for (; *words; words++) {
        mote_suggestion_offer(&suggestion, *words, strlen(*words));
    }
    return suggestion.best;
}
