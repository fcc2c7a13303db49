// An emitter's material, as the kernels read it.
#include "effect/compile_parts.h"
#include "kernels/kernels.h"

static bool is_white(const mote_color_value *color) {
    const float *channels = color->start.min;
    return color->form == MOTE_FORM_CONSTANT && channels[0] == 1 && channels[1] == 1 && channels[2] == 1 &&
           channels[3] == 1;
}

void mote_compile_material(mote_material_program *program, const mote_emitter *emitter) {
    // Most of what shows of a grey sheet is near its bright end.
    const float typical_red = 0.75f;
    const mote_material *material = &emitter->material;
    const bool scrolls = material->scroll_x != 0 || material->scroll_y != 0 ||
                         mote_is_driven(emitter, MOTE_PROP_SCROLL_X) || mote_is_driven(emitter, MOTE_PROP_SCROLL_Y);
    program->features = (IS_SET(material.dissolve, DISSOLVE_AMOUNT, 0) ? MOTE_DISSOLVES : 0) |
                        (scrolls ? MOTE_SCROLLS : 0) | (material->mask.atlas ? MOTE_HAS_MASK : 0) |
                        (is_white(&material->color_map) ? 0 : MOTE_HAS_COLOR_MAP) |
                        (IS_SET(material.distortion, DISTORTION, 0) ? MOTE_DISTORTS : 0) |
                        (IS_SET(material.glow, GLOW, 0) ? MOTE_GLOWS : 0) | (*material->shader ? MOTE_HAS_SHADER : 0);
    if (program->features == 0) {
        return;
    }
    program->scroll = (mote_vec){material->scroll_x, material->scroll_y};
    mote_compile_value(&program->dissolve, emitter, &material->dissolve, MOTE_PROP_DISSOLVE_AMOUNT);
    mote_compile_value(&program->glow, emitter, &material->glow, MOTE_PROP_GLOW);
    mote_compile_value(&program->distortion, emitter, &material->distortion, MOTE_PROP_DISTORTION);
    mote_compile_value(&program->custom_x, emitter, &material->custom_x, MOTE_PROP_CUSTOM_X);
    mote_compile_value(&program->custom_y, emitter, &material->custom_y, MOTE_PROP_CUSTOM_Y);
    mote_compile_color(&program->color_map, emitter, &material->color_map, MOTE_PROP_COLOR_MAP, false);
    program->plain_tint = mote_evaluate_color(&program->color_map, 0, typical_red);
}
