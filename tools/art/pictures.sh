#!/usr/bin/env bash
# Usage: pictures.sh FILM SCENERY_FOLDER FOLDER
# Draws presets.jpg, recipes/*.jpg and demo.gif into FOLDER. Everything is filmed at twice its size, for smooth edges.
set -euo pipefail

film=$1
day=$2/day.json
night=$2/night.json
out=$3
scratch=$(mktemp -d)
trap 'rm -r "$scratch"' EXIT
mkdir -p "$out/recipes"

# shoot NAME TIMES SIDE [OPTION]... makes $scratch/NAME-0.png and so on, aimed and moved as a game would.
shoot() {
    local name=$1 times=$2 side=$3 units=600 staging=()
    shift 3
    case $name in
    laser) staging=(--target "400,110" --centre "200,20") ;;
    chain-lightning) staging=(--points "130,130,270,-60,420,90" --target "420,90" --centre "210,20") ;;
    drain) staging=(--points "130,70,270,-30,390,60" --target "390,60" --centre "210,20") ;;
    slash) staging=(--centre "40,0") ;;
    fireball) staging=(--centre "-110,0") units=500 ;;
    wisp) staging=(--wander 2.1 --centre "0,45") units=620 ;;
    shatter) units=480 ;;
    magic-trail) staging=(--wander 4 --centre "90,40") ;;
    esac
    "$film" "assets/presets/$name.json" --times "$times" --size $((2 * side))x$((2 * side)) \
        --zoom "$((2000 * side / units))e-3" "${staging[@]}" "$@" -o "$scratch/film"
    convert "$scratch"/film-*.png -alpha off -scale 50% "$scratch/$name-%d.png"
    rm "$scratch"/film-*.png
}

gallery() {
    local preset name time tiles=()
    for preset in assets/presets/*.json; do
        name=$(basename "$preset" .json)
        case $name in
        chain-lightning | impact) time=0.09 ;;
        hit) time=0.15 ;;
        slash | shatter) time=0.2 ;;
        explosion | pixel-blast | poof | shockwave) time=0.35 ;;
        level-up | smoke-bomb) time=0.6 ;;
        coins | confetti) time=1.2 ;;
        charge-up | fireball | fireworks) time=2.1 ;;
        *) time=1 ;;
        esac
        shoot "$name" $time 180
        tiles+=(-label "$name" "$scratch/$name-0.png")
    done
    montage -font DejaVu-Sans -pointsize 13 -fill '#c8ccd8' -background '#0a0b10' "${tiles[@]}" \
        -tile 8x -geometry +3+3 -quality 88 -sampling-factor 1x1 -strip "$out/presets.jpg"
}

save_recipe() {
    convert "$scratch/$1"-[0-3].png -bordercolor '#0a0b10' -border 1 +append -quality 82 -sampling-factor 1x1 -strip \
        "$out/recipes/$1.jpg"
}

# recipe NAME TIMES [OPTION]...
recipe() {
    shoot "$1" "$2" 200 --scenery "$night" "${@:3}"
    save_recipe "$1"
}

recipes() {
    recipe laser 0.03,0.1,0.5,1
    recipe slash 0.05,0.13,0.24,0.36
    recipe chain-lightning 0.05,0.09,0.36,0.55
    recipe wisp 0.9,1.2,1.6,2
    recipe shockwave 0.12,0.22,0.32,0.48 --scenery "$day"
    recipe smoke-bomb 0.06,0.4,0.9,1.3 --scenery "$day"
    recipe fireball 0.1,0.15,0.2,0.25
    recipe magic-circle 0.3,0.8,1.2,2.2
    recipe charge-up 0.3,0.8,1.26,2
    recipe barrage 0.5,1,1.48,1.66
    recipe shatter 0.1,0.33,0.55,1.2 --scenery "$day"
    recipe blizzard 0.1,0.2,0.3,0.4 --move 900,0
    local tile=3 power
    for power in 1 0.65 0.3 0; do
        shoot impact 0.09 200 --scenery "$night" --set power=$power
        [ $tile = 0 ] || mv "$scratch/impact-0.png" "$scratch/impact-$((tile--)).png"
    done
    save_recipe impact
}

# Eight presets in a loop of 42 frames. Each is NAME:FRAMES:START:STEP, and then the frame of it that the loop opens on.
demo() {
    local shots=(slash:14:0.01:0.045:5 fireball:42:1:0.05:2 magic-circle:42:0.05:0.064:14 chain-lightning:14:0.03:0.05:1
        smoke-bomb:42:0.01:0.042:10 wisp:42:2.1:0.05:18 shockwave:21:0.02:0.04:8 shatter:42:0.01:0.045:1)
    local shot name frames start step first frame tiles
    for shot in "${shots[@]}"; do
        IFS=: read -r name frames start step first <<<"$shot"
        shoot "$name" "$(LC_ALL=C seq "$start" "$step" 9 | sed -n "1,${frames}p" | paste -sd,)" 200 --scenery "$night"
    done
    for frame in $(seq 0 41); do
        tiles=()
        for shot in "${shots[@]}"; do
            IFS=: read -r name frames start step first <<<"$shot"
            tiles+=("$scratch/$name-$(((first + frame) % frames)).png")
        done
        montage "${tiles[@]}" -tile 4x -geometry +1+1 -background '#0a0b10' "$scratch/frame-$((100 + frame)).png"
    done
    # With one palette the scenery does not change, and is stored once.
    convert "$scratch"/frame-1?[05].png -append +dither -colors 220 -unique-colors "$scratch/palette.png"
    convert -delay 5 -loop 0 "$scratch"/frame-*.png +dither -remap "$scratch/palette.png" \
        -fuzz 3% -layers Optimize "$out/demo.gif"
}

gallery
recipes
demo
