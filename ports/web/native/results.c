#include "web.h"

#include <string.h>

mote_report web_report;
double web_results[16];

bool web_set_results(const double *numbers, size_t bytes) {
    memcpy(web_results, numbers, bytes);
    return true;
}

double *web_results_address(void) {
    return web_results;
}

void web_get_report(void) {
    WEB_RETURN(web_report.status, WEB_ADDRESS(web_report.error), WEB_ADDRESS(web_report.warnings),
               web_report.warning_count);
}

bool web_has_warnings(void) {
    return web_report.warning_count > 0;
}
