// The GL renderer's mote_texture_driver.
#ifndef MOTE_BACKENDS_GL_UPLOAD_H
#define MOTE_BACKENDS_GL_UPLOAD_H

#include "backends/gl/renderer.h"

// It binds textures to the active unit, so the host's state must have been saved.
mote_texture_driver mote_gl_texture_driver(mote_gl *gl);

#endif
