"""Usage: draw_art.py FOLDER SHEET.json

Draws the presets' sprites into FOLDER, one PNG each, and writes the pixel-art sheet.
"""

import sys
from pathlib import Path

import knight
import lights
import materials
import pixel_sheet
import plants
import strips
import things
import vapour
from paint import save_png


def main() -> None:
    folder, sheet = (Path(argument) for argument in sys.argv[1:])
    folder.mkdir(parents=True, exist_ok=True)
    for sprites in (plants.sprites, vapour.sprites, lights.sprites, things.sprites, strips.sprites, materials.sprites,
                    knight.sprites):
        for name, picture in sprites():
            save_png(picture, folder / f"{name}.png")
    pixel_sheet.save(sheet)


if __name__ == "__main__":
    main()
