"""examples/cards.c. Its cards rest at y = 180, and x = 115, 305, 495 and 685."""
from support import BUILD, ROOT, Box, Color, ExampleTest, Screenshot

TABLE, FRAME, HOVERED_FRAME = (0x16, 0x30, 0x2a), (0xa0, 0x88, 0x50), (0xf0, 0xd0, 0x80)


def card_and_glitter(x: int) -> Box:
    return x - 70, 75, x + 70, 340


def is_gold(color: Color) -> bool:
    return color[0] > 200 and color[1] > 130 and color[2] < 100


class Cards(ExampleTest):
    def shots(self, *script: str) -> list[Screenshot]:
        return self.screenshots(BUILD / 'examples/cards', ROOT / 'assets/presets', script=script)

    def test_art_is_clipped_to_its_card_and_glitter_is_not(self) -> None:
        [shot] = self.shots('120')
        self.assertGreater(shot.count((233, 160, 240, 200), lambda color: color[2] > 150), 100)  # the portal's rim
        self.assertEqual(set(shot.colors((226, 160, 232, 200))), {FRAME})
        self.assertGreater(shot.count((285, 297, 325, 320), TABLE.__ne__), 300)

    def test_a_frozen_card_stands_still_with_its_glitter(self) -> None:
        first, second = self.shots('120 move 115 180', '122 down 3', '125', '140')
        self.assertEqual(first.differences(second, card_and_glitter(115)), 0)
        self.assertGreater(first.differences(second, card_and_glitter(685)), 1000)

    def test_coins_go_for_the_pointer_only_while_it_is_over_them(self) -> None:
        corner = (520, 240, 565, 285)
        frames = [str(frame) for frame in range(160, 260, 10)]
        hovered = self.shots('80 move 545 265', *frames)
        left = self.shots('80 move 545 265', '90 move 10 10', *frames)
        self.assertGreater(sum(shot.count(corner, is_gold) for shot in hovered),
                           sum(shot.count(corner, is_gold) for shot in left) + 300)

    def test_a_card_is_as_it_would_have_been_once_the_pointer_has_left(self) -> None:
        [visited] = self.shots('60 move 150 120', '80 move 10 10', '260')
        [untouched] = self.shots('260')
        self.assertEqual(visited.differences(untouched, card_and_glitter(115), tolerance=24), 0)

    def test_a_dragged_card_covers_the_others(self) -> None:
        [shot] = self.shots('80 move 115 180', '82 down 1', '83 move 250 180', '90')
        self.assertEqual(shot.at(326, 180), HOVERED_FRAME)

    def test_a_copy_plays_in_step_with_its_source(self) -> None:
        before, after = self.shots('80', '80 move 305 180', '82 down 1', '83 move 685 180', '85 up 1', '86 move 10 10',
                                   '200')
        source, copy = (240, 80, 370, 220), (620, 80, 750, 220)
        for shot, alike in (before, False), (after, True):
            unlike = sum(abs(a[2] - b[2]) > 24 for a, b in zip(shot.colors(source), shot.colors(copy)))
            self.assertEqual(unlike < 50, alike, unlike)

    def test_a_new_hand_leaves_nothing_of_the_old(self) -> None:
        [shot] = self.shots('80 press N', '81')
        self.assertEqual(set(shot.colors((0, 150, 800, 400))), {TABLE})
