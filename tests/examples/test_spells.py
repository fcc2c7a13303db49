"""examples/spells.c. Its caster stands at (180, 300). Glow is slow to draw in software, so time is skipped."""
from support import BUILD, ROOT, Box, Color, ExampleTest, Screenshot


def around(x: int, y: int, reach: int) -> Box:
    return x - reach, y - reach, x + reach, y + reach


def is_lit(color: Color) -> bool:
    return max(color) > 150


class Spells(ExampleTest):
    def shots(self, *script: str) -> list[Screenshot]:
        return self.screenshots(BUILD / 'examples/spells', ROOT / 'assets/presets', script=script)

    def test_the_laser_follows_the_pointer_until_the_button_is_let_go(self) -> None:
        high, low, off = self.shots('1 move 680 100', '1 down 3', '1 wait 200', '2', '2 move 680 500', '3',
                                    '3 up 3', '3 wait 300', '4')
        upper, lower = (430, 200), (430, 400)
        self.assertEqual([(is_lit(shot.at(*upper)), is_lit(shot.at(*lower))) for shot in (high, low, off)],
                         [(True, False), (False, True), (False, False)])
        self.assertGreater(high.count(around(680, 100, 20), is_lit), 1200)

    def test_a_click_slashes_towards_the_pointer_and_lands_no_blow(self) -> None:
        [shot] = self.shots('1 move 180 590', '1 down 1', '2 up 1', '2 wait 160', '3')
        self.assertGreater(shot.count(around(180, 440, 15), is_lit), 500)
        self.assertEqual(shot.count(around(180, 570, 25), is_lit), 0)

    def test_a_longer_charge_lands_a_larger_blow(self) -> None:
        weak, strong = self.shots('1 move 600 300', '1 down 1', '1 wait 300', '2 up 1', '2 wait 60', '3',
                                  '3 down 1', '3 wait 1400', '4 up 1', '4 wait 60', '5')
        small, large = (shot.count(around(600, 300, 150), is_lit) for shot in (weak, strong))
        self.assertGreater(small, 1000)
        self.assertGreater(large, 3 * small)

    def test_a_missing_preset_is_named(self) -> None:
        self.assertIn('nowhere/wisp.json', self.run_program(BUILD / 'examples/spells', 'nowhere', status=1))
