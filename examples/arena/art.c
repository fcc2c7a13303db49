#include "art.h"

#include "level.h"

#include <string.h>

// Rows of CELL_WIDTH letters, each a colour of the palette.
// clang-format off
static const char *const drawings[] = {
    [PICTURE_MAGE] =
    "........##......"
    ".......#bb#....."
    "......#bBb#....."
    "......#bBbb#...."
    ".....#bBbbb#...."
    "....#yyyyyyy#..."
    "..##bBBbbbbbb##."
    ".#bbbbbbbbbbbbb#"
    "..###sssssss###."
    "....#ss#ss#s#..."
    "....#sssssss#..."
    "...#bwwwwwwwb#.."
    "..#bBbwwwwwbbb#."
    "..#sBbbwwwbbbs#."
    "...#Bbbbwbbbb#.."
    "...#Byyyyyyyb#.."
    "...#Bbbbbbbbb#.."
    "....#nn###nn#...",
    [PICTURE_SLIME] =
    "......####......"
    "....##GGgg##...."
    "...#GwGggggg#..."
    "..#GwGggggggg#.."
    "..#GGggwwgwwg#.."
    ".#GGgggw#gw#gg#."
    ".#Gggggggggggg#."
    ".#ggggggg##ggd#."
    ".#dggggggggddd#."
    "..#dddddddddd#.."
    "...##########...",
    [PICTURE_BOLT] =
    ".......cc......."
    "......cwwc......"
    "......cwwc......"
    ".......cc.......",
    [PICTURE_TORCH] =
    "...#oyoyyoyo#..."
    "..#llllllllll#.."
    "..#kmmmmmmmkk#.."
    "...#kmmmmmkk#..."
    "....##kmkk##...."
    "......#mk#......"
    "......#mk#......"
    ".....#lmmk#....."
    "......#mk#......"
    "......#mk#......"
    ".....#mmkk#....."
    "....#lmmmkk#...."
    "....########....",
    [PICTURE_PILLAR] =
    "..############.."
    ".#llllllllllll#."
    ".#llllllllllll#."
    ".#llllllllllll#."
    ".#mmmmmmmmmmkk#."
    "..#kkkkkkkkkk#.."
    "...#lmlmmkmk#..."
    "...#lmlmmkmk#..."
    "...#lmlmmkmk#..."
    "...#lmlmmkmk#..."
    "...#lmlmmkmk#..."
    "...#lmlmmkmk#..."
    "...#lmlmmkmk#..."
    "...#lmkkmkmk#..."
    "...#lmlmkkmk#..."
    "...#lmlmmkmk#..."
    "...#lmlmmkmk#..."
    "...#lmlmmkmk#..."
    "...#lmlmmkmk#..."
    "...#lmlmmkmk#..."
    "...#lmlmmkmk#..."
    "...#lmlmmkmk#..."
    "...#ldlmmkmk#..."
    "...#ddlmmkdk#..."
    "..#llllllllmm#.."
    ".#lmmmmmmmmmkk#."
    ".#mmmmmmmmmkkk#."
    "..############..",
    [PICTURE_BARREL] =
    ".....######....."
    "...##NNNNNN##..."
    "..#NNnnnnnnNN#.."
    "..#nNNNNNNNNn#.."
    "..#NnNNnNNnnn#.."
    "..#lmmmmmmmkk#.."
    "..#NnNNnNNnnn#.."
    "..#NnNNnNNnnn#.."
    "..#NnNNnNNnnn#.."
    "..#lmmmmmmmkk#.."
    "...#nNNnNNnn#..."
    "....########....",
    [PICTURE_SHADOW] =
    "....--------...."
    ".--------------."
    ".--------------."
    "....--------....",
    [PICTURE_COIN] =
    ".......yyy......"
    "......ywyyo....."
    "......yyyyo....."
    "......yyyyo....."
    ".......ooo......",
    [PICTURE_REWIND] =
    "......w...w....."
    ".....ww..ww....."
    "....www.www....."
    ".....ww..ww....."
    "......w...w.....",
};

static const uint32_t palette[128] = {
    ['#'] = 0x14121cff, ['-'] = 0x00000058, ['w'] = 0xf4f0e8ff, ['s'] = 0xf0b890ff, ['c'] = 0x70e0ffff,
    ['b'] = 0x4048b0ff, ['B'] = 0x6878e0ff, ['y'] = 0xffd040ff, ['o'] = 0xe07820ff,
    ['d'] = 0x2c6844ff, ['g'] = 0x48a850ff, ['G'] = 0x88d868ff, ['n'] = 0x583824ff, ['N'] = 0x845834ff,
    ['k'] = 0x3c3c50ff, ['m'] = 0x5c5c74ff, ['l'] = 0x80809cff,
};
// clang-format on

// Five rows of three bits: an octal digit for each row.
static const uint16_t digits[10] = {075557, 026227, 071747, 071717, 055711, 074717, 074757, 071122, 075757, 075717};

// A flagstone with a bevel. Later kinds are worn, cut in four, and mossy.
static uint32_t floor_color(int kind, int x, int y) {
    int size = kind == 2 ? CELL_WIDTH / 2 : CELL_WIDTH;
    uint32_t noise = level_tile_hash(x + kind * CELL_WIDTH, y);
    if (kind == 3 && (int)(noise % 16) + 10 < x + y - 6) {
        return 0x28403aff;
    }
    if (x % size == size - 1 || y % size == size - 1) {
        return 0x1e1e2cff;
    }
    if (x % size == 0 || y % size == 0) {
        return 0x36364aff;
    }
    return noise % (kind == 1 ? 6 : 24) == 0 ? 0x282838ff : 0x2e2e40ff;
}

static int picture_height(int index) {
    if (index < PICTURE_WHITE) {
        return (int)strlen(drawings[index]) / CELL_WIDTH;
    }
    return index < PICTURE_DIGIT ? CELL_WIDTH : 5;
}

static uint32_t picture_color(int index, int x, int y) {
    if (index < PICTURE_WHITE) {
        return palette[(int)drawings[index][y * CELL_WIDTH + x]];
    }
    if (index == PICTURE_WHITE) {
        return 0xffffffff;
    }
    if (index < PICTURE_DIGIT) {
        return floor_color(index - PICTURE_FLOOR, x, y);
    }
    return x >= 7 && x <= 9 && (digits[index - PICTURE_DIGIT] >> (3 * (4 - y) + 9 - x) & 1) ? palette['w'] : 0;
}

void art_paint(sheet *art) {
    memset(art, 0, sizeof *art);
    for (int index = 0; index < PICTURE_COUNT; index++) {
        int height = art->heights[index] = picture_height(index);
        for (int y = 0; y < height; y++) {
            for (int x = 0; x < CELL_WIDTH; x++) {
                uint32_t color = picture_color(index, x, y);
                for (int channel = 0; channel < 4; channel++) {
                    art->pixels[y][index * CELL_WIDTH + x][channel] = (uint8_t)(color >> (24 - 8 * channel));
                }
            }
        }
    }
}
