// Where a bake's frames go on its sheet.
#ifndef MOTE_BAKE_LAYOUT_H
#define MOTE_BAKE_LAYOUT_H

#include "bake/bake.h"

// The longest side that the picture may have.
int layout_limit(const bake_settings *settings);
// Sets the plan's grid and sheet from its frames. False if they do not fit. Any other format's picture is one frame.
bool layout_arrange(bake_plan *plan);
// Widens the frames until the grid fills the sheet, for engines that cut a texture into equal tiles.
void layout_fill_sheet(bake_plan *plan);
mote_page_rect layout_cell(const bake_plan *plan, int frame);

#endif
