// Which key a shortcut is on, in any keyboard layout. It is the key that types the shortcut's letter or digit. If the
// layout has none, as in Russian or Greek, it is the key that would on a US keyboard.
#ifndef MOTE_EDITOR_KEYBOARD_H
#define MOTE_EDITOR_KEYBOARD_H

#include <SDL.h>

#ifdef __cplusplus
extern "C" {
#endif

// `character` is a letter or a digit.
SDL_Scancode shortcut_scancode(SDL_Keycode character);
// What a pressed key means in a shortcut.
SDL_Keycode shortcut_keycode(SDL_Keysym key);

#ifdef __cplusplus
}
#endif

#endif
