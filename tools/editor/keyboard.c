#include "editor/keyboard.h"

SDL_Scancode shortcut_scancode(SDL_Keycode character) {
    SDL_Scancode typed_by = SDL_GetScancodeFromKey(character);
    // Scancodes are named for the US keyboard.
    return typed_by != SDL_SCANCODE_UNKNOWN ? typed_by : SDL_GetScancodeFromName(SDL_GetKeyName(character));
}

SDL_Keycode shortcut_keycode(SDL_Keysym key) {
    if (key.scancode < SDL_SCANCODE_A || key.scancode > SDL_SCANCODE_0) {
        return key.sym;
    }
    SDL_Keycode in_us = SDL_GetKeyFromName(SDL_GetScancodeName(key.scancode));
    return shortcut_scancode(in_us) == key.scancode ? in_us : key.sym;
}
