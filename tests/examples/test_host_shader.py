"""examples/host_shader.c."""
from support import BUILD, ExampleTest


class HostShader(ExampleTest):
    def test_the_shield_has_a_rim_and_ripples_where_it_is_clicked(self) -> None:
        script = ['1 move 340 300', '2', '2 down 1', '5']
        before, after = self.screenshots(BUILD / 'examples/host_shader', script=script)
        self.assertGreater(before.at(592, 300)[2], before.at(400, 300)[2] + 80)
        clicked, far = (310, 270, 370, 330), (440, 270, 500, 330)
        self.assertGreater(after.differences(before, clicked, tolerance=80), 500)
        self.assertEqual(after.differences(before, far, tolerance=80), 0)
