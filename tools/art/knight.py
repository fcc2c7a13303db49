"""A game's sprite, for the preset that breaks one, and the square that each of its pixels becomes."""

from paint import CLEAR, WHITE, Picture, Sprites, rgb

# Each pixel is drawn this many wide, so that it stays sharp under the linear filter that the atlas shares.
ENLARGEMENT = 4
COLORS = {".": CLEAR, "#": rgb("1c1626"), "w": rgb("f2f6ff"), "s": rgb("b4c0d8"), "d": rgb("6c7898"),
          "r": rgb("e8433c"), "m": rgb("9c2440"), "y": rgb("ffd04a"), "o": rgb("c8842c"), "b": rgb("3c78dc"),
          "n": rgb("28489c"), "e": rgb("7cf4ff")}
ROWS = """
......#####.............
....##rrrrr#.........#..
...#rrrrmrrr#.......#w#.
..#rrmm######.......#ws#
..#rm##wwssss##.....#ws#
.#rm##wwssssssd#....#ws#
.#m#.#wssssssdd#....#ws#
..#..#ws########....#ws#
.....#ss##e##e##....#ws#
.....#sss#######....#ws#
.....#dssss#sdd#....#ws#
......#ddss#dd#.....#ws#
.########yyyy####..##ws#
#yyyyyyy#rrrr#wss##yyyyo
#ybbwbno#rryrr#ssd###o##
#ybbwbno#ryyyr##dssssw#.
#ywwwwso#rryrm#.##dsds#.
#ybbwbno#rrrmm#...###o#.
#ybbwnno#ooyoo#......#..
.#ybsno#rrrmmm#.........
..#yno#ss###sd#.........
...#o##sd#.#sd#.........
....##wsd#.#wssd#.......
.....#####.######.......
""".split()


def sprites() -> Sprites:
    pixels = [COLORS[letter] for row in ROWS for _ in range(ENLARGEMENT) for letter in row for _ in range(ENLARGEMENT)]
    yield "knight", Picture(len(ROWS[0]) * ENLARGEMENT, len(ROWS) * ENLARGEMENT, pixels)
    yield "square", Picture(4, 4, [WHITE] * 16)
