#!/bin/sh
# Usage: gallery.sh MOTE OUT.jpg
# Renders every preset at a good moment and lays them out with their names.
set -eu

mote=$1
output=$2
tiles=$(mktemp -d)
trap 'rm -r "$tiles"' EXIT

for preset in assets/presets/*.json; do
    name=$(basename "$preset" .json)
    case $name in
    explosion | pixel-blast | poof) set -- --time 0.35 ;;
    hit) set -- --time 0.15 ;;
    level-up) set -- --time 0.6 ;;
    coins | confetti) set -- --time 1.2 ;;
    magic-trail) set -- --time 0.7 --move 260,180 ;;
    fireworks) set -- --time 2.1 ;;
    *) set -- --time 1 ;;
    esac
    "$mote" render "$preset" "$@" --size 620x620 --background 14161e -o "$tiles/$name.png"
done

montage -label %t "$tiles"/*.png -font DejaVu-Sans -pointsize 13 -fill '#c8ccd8' -background '#0a0b10' \
    -tile 6x -geometry 240x240+3+3 -quality 88 -sampling-factor 1x1 -strip "$output"
