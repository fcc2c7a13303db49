"""examples/arena, played for a few seconds at a low frame rate."""
from support import BUILD, ROOT, Color, ExampleTest, Screenshot

ARENA, EFFECTS = BUILD / 'examples/arena/arena', ROOT / 'examples/arena/effects'
BELOW_HUD = (0, 36, 960, 540)


def is_flame(color: Color) -> bool:
    return color[0] > 240 and color[2] < 120


class Arena(ExampleTest):
    def after(self, frames: int, *options: object,
              script: tuple[str, ...] = ()) -> tuple[Screenshot, dict[str, int]]:
        """The last frame, and the figures that it printed."""
        lines = self.play(ARENA, EFFECTS, '--frames', frames, '--fps', 15, '--screenshot', 'last.bmp', *options,
                          script=script).splitlines()
        figures = {name: int(number) for number, name in (line.split(' ', 1) for line in lines) if number.isdigit()}
        return Screenshot(self.folder / 'last.bmp'), figures

    def test_it_plays_itself_among_torches_that_are_mostly_out_of_view(self) -> None:
        shot, figures = self.after(45)
        self.assertEqual(figures['steps'], 180)
        self.assertGreaterEqual(figures['coins'], 5)
        self.assertGreater(figures['instances'], 576)
        self.assertGreater(figures['out of view'], 500)
        self.assertGreater(shot.count(BELOW_HUD, is_flame), 500)

    def test_the_autopilot_clears_wave_after_wave(self) -> None:
        figures = self.after(90, '--fps', 2)[1]
        self.assertGreater(figures['coins'], 2 * 14 * 5)  # 14 enemies a wave, 5 coins each

    def test_a_key_takes_over_from_the_autopilot(self) -> None:
        self.assertEqual(self.after(45, script=('1 press Left',))[1]['coins'], 0)

    def test_a_rewind_shows_the_earlier_frame_and_plays_on_as_before(self) -> None:
        # The 29 frames that are undone have kills and shifts of the origin.
        rewind = ('60 press R', '89 release R')
        for frames, same_as in (89, 31), (118, 60):
            with self.subTest(frames=frames):
                rewound, figures = self.after(frames, '--origin-spacing', 100, script=rewind)
                direct, expected = self.after(same_as, '--origin-spacing', 100)
                self.assertEqual((figures['steps'], figures['coins']), (expected['steps'], expected['coins']))
                self.assertEqual(rewound.differences(direct, BELOW_HUD), 0)

    def test_a_rewind_stops_at_the_start(self) -> None:
        self.assertEqual(self.after(12, script=('3 press R',))[1]['steps'], 0)

    def test_shifting_the_origin_is_not_seen(self) -> None:
        every_frame, figures = self.after(40, '--origin-spacing', 1)
        never, expected = self.after(40, '--origin-spacing', 1000000)
        self.assertEqual((figures['quads'], figures['coins']), (expected['quads'], expected['coins']))
        # Rounding moves a few edges of the unfiltered sprites by a pixel.
        self.assertLess(every_frame.differences(never, BELOW_HUD, tolerance=24), 300)

    def test_low_quality_thins_particles_but_keeps_the_coins(self) -> None:
        full, low = self.after(45)[1], self.after(45, script=('1 press Q',))[1]
        self.assertLess(low['quads'], full['quads'] * 0.7)
        self.assertEqual(low['coins'], full['coins'])

    def test_wrong_arguments_are_named(self) -> None:
        self.assertIn('--frames: ', self.run_program(ARENA, EFFECTS, '--frames', 'ten', status=2))
        self.assertIn('nowhere/torch.json', self.run_program(ARENA, 'nowhere', status=1))
        self.assertIn('nowhere/a.bmp', self.run_program(ARENA, EFFECTS, '--frames', 1, '--screenshot', 'nowhere/a.bmp',
                                                        status=1))
