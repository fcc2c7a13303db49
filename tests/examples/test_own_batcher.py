"""examples/own_batcher.c."""
import json

from support import BUILD, ROOT, ExampleTest


class OwnBatcher(ExampleTest):
    def write_effect(self, name: str, **emitter: object) -> None:
        single = {'rate': 0, 'bursts': [{'count': 1}], 'life': 100, 'size': 100, **emitter}
        (self.folder / name).write_text(json.dumps({'mote': 2, 'emitters': [single]}))

    def test_a_dropped_effect_is_uploaded_to_the_page_in_use(self) -> None:
        self.write_effect('dot.json', offset={'x': -200})
        self.write_effect('blast.json', texture={'image': str(ROOT / 'assets/art/pixels.png')})
        program = BUILD / 'examples/own_batcher'
        [alone] = self.screenshots(program, 'blast.json', script=['5'])
        before, after = self.screenshots(program, 'dot.json', script=['3', '3 drop missing.json', '4 drop blast.json',
                                                                      '9'])
        dot, blast = (150, 250, 250, 350), (350, 250, 450, 350)
        self.assertGreater(before.differences(alone, blast), 500)
        self.assertEqual(after.differences(alone, blast, tolerance=2), 0)
        self.assertEqual(after.differences(before, dot), 0)
        # One a frame, so the two share a page.
        self.assertIn('5 draw calls', self.play(program, 'dot.json', script=['2 drop blast.json', '4 quit']))

    def test_a_named_shader_gets_its_custom_values(self) -> None:
        self.write_effect('halo.json', material={'shader': 'halo', 'custom': {'x': 0.6, 'y': 0.2}})
        [shot] = self.screenshots(BUILD / 'examples/own_batcher', 'halo.json', script=['3'])
        self.assertEqual(shot.at(400, 300), (0, 0, 0))
        self.assertGreater(shot.at(430, 300)[0], 220)
        self.assertEqual(shot.at(445, 300), (0, 0, 0))
