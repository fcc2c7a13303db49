#include "editor/model/expression.h"

#include <math.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

#define DIGITS "0123456789"
#define USAGE "type a number, or arithmetic such as 120*2 or (1+2)/4"

enum {
    LONGEST = 100 // which also bounds the nesting
};

typedef struct parser {
    const char *at;
    const char *unit;
    const char *fault;
} parser;

static double fail(parser *self, const char *fault) {
    self->fault = self->fault ? self->fault : fault;
    self->at = "";
    return 0;
}

static bool take(parser *self, const char *token) {
    self->at += strspn(self->at, " \t");
    bool is_next = strncmp(self->at, token, strlen(token)) == 0;
    self->at += is_next ? strlen(token) : 0;
    return is_next;
}

static double read_number(parser *self) {
    const char *start = self->at;
    size_t whole = strspn(start, DIGITS);
    bool has_comma = start[whole] == ',';
    bool has_point = has_comma || start[whole] == '.';
    size_t decimals = has_point ? strspn(start + whole + 1, DIGITS) : 0;
    if (whole + decimals == 0) {
        return fail(self, USAGE);
    }
    if (has_comma && decimals == 3 && whole >= 1 && whole <= 3 && *start != '0') {
        return fail(self, "the comma could mark decimals or thousands; use a point, or leave it out");
    }
    char plain[LONGEST + 1];
    memcpy(plain, start, strlen(start) + 1);
    if (has_comma) {
        plain[whole] = '.';
    }
    plain[strspn(plain, DIGITS ".eE+-")] = '\0'; // or "0x10" would be 16
    char *end;
    double number = strtod(plain, &end);
    self->at += end - plain;
    take(self, self->unit);
    return number;
}

static double read_sum(parser *self);

static double read_power(parser *self) {
    if (take(self, "-") || take(self, "\u2212")) {
        return -read_power(self);
    }
    if (take(self, "+")) {
        return read_power(self);
    }
    bool is_bracketed = take(self, "(");
    double base = is_bracketed ? read_sum(self) : read_number(self);
    if (is_bracketed && !take(self, ")")) {
        return fail(self, "a bracket is not closed");
    }
    return take(self, "^") ? pow(base, read_power(self)) : base;
}

static double continue_product(parser *self, double product) {
    for (;;) {
        if (take(self, "*") || take(self, "\u00d7")) {
            take(self, "=");
            product *= read_power(self);
        } else if (take(self, "/")) {
            take(self, "=");
            product /= read_power(self);
        } else {
            return product;
        }
    }
}

static double read_product(parser *self) {
    return continue_product(self, read_power(self));
}

static double continue_sum(parser *self, double sum) {
    for (;;) {
        if (take(self, "+")) {
            sum += read_product(self);
        } else if (take(self, "-") || take(self, "\u2212")) {
            sum -= read_product(self);
        } else {
            return sum;
        }
    }
}

static double read_sum(parser *self) {
    return continue_sum(self, read_product(self));
}

const char *expression_evaluate(const char *text, double current, const char *unit, double *result) {
    if (strlen(text) > LONGEST) {
        return "it is too long";
    }
    parser self = {text + strspn(text, " \t"), unit + strspn(unit, " "), NULL};
    double number = take(&self, "+=")                    ? current + read_sum(&self)
                    : take(&self, "-=")                  ? current - read_sum(&self)
                    : *self.at == '*' || *self.at == '/' ? continue_sum(&self, continue_product(&self, current))
                                                         : read_sum(&self);
    if (self.at[strspn(self.at, " \t\r\n")]) {
        fail(&self, USAGE);
    }
    if (!isfinite(number)) {
        fail(&self, "it comes to no finite number");
    }
    *result = self.fault ? current : number;
    return self.fault;
}
