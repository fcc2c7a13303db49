"""Follows docs/tutorial.md in an empty home folder: every command, file and edit is taken from the page."""
import re
import shlex

from support import PRELOAD, ROOT, Color, ExampleTest, Screenshot

BACKGROUND, PLAYER = (20, 23, 31), (60, 200, 90)
# The player goes from x = 160 to 460.
SCRIPT = ['5 press Right', '55 release Right', '55 save moved.bmp', '56 press Space', '58 save burst.bmp',
          '68 save spread.bmp', '170 save settled.bmp', '170 quit']
LEFT_BEHIND, ROUND_PLAYER, AHEAD = (200, 130, 340, 230), (420, 140, 500, 220), (500, 60, 640, 300)


def is_orange(color: Color) -> bool:
    return color[0] > color[2] + 60


class Tutorial(ExampleTest):
    def edited(self, text: str, diff: str) -> str:
        lines = diff.splitlines()
        old, new = (''.join(line[1:] + '\n' for line in lines if line[:1] != sign) for sign in '+-')
        self.assertEqual(text.count(old), 1, f'this edit must fit one place:\n{diff}')
        return text.replace(old, new)

    def follow_page(self) -> None:
        """Keeps the screenshots of each run of the game in run1/, run2/ and so on."""
        files: dict[str, str] = {}
        commands = ['set -eu', 'unset MAKEFLAGS', f'cd {shlex.quote(str(ROOT))}']
        runs = 0
        page = (ROOT / 'docs/tutorial.md').read_text()
        for kind, name, body in re.findall(r'^```(\w*) ?(\S*)\n(.*?)^```$', page, re.M | re.S):
            if kind != 'sh':
                files[name] = self.edited(files[name], body) if kind == 'diff' else body
                commands.append(f'printf %s {shlex.quote(files[name])} > {name}')
            elif './game' in body:
                runs += 1
                commands += [body.replace('./game', f'LD_PRELOAD={shlex.quote(str(PRELOAD))} ./game'),
                             f'mkdir ../run{runs}', f'mv *.bmp ../run{runs}']
            else:
                commands.append(body.replace('cc -O2', 'cc'))  # a tenth of the time
        self.run_program('sh', '-c', '\n'.join(commands), HOME=str(self.folder), SCRIPTED_INPUT='\n'.join(SCRIPT))

    def shot(self, run: int, name: str) -> Screenshot:
        return Screenshot(self.folder / f'run{run}' / f'{name}.bmp')

    def test_each_step_does_what_it_says(self) -> None:
        self.follow_page()

        with self.subTest('the bare game'):
            self.assertEqual(self.shot(1, 'moved').at(460, 180), PLAYER)
            self.assertEqual(set(self.shot(1, 'moved').colors(LEFT_BEHIND)), {BACKGROUND})

        for run in 2, 3, 4:
            with self.subTest('the trail follows the player', run=run):
                self.assertGreater(self.shot(run, 'moved').count(LEFT_BEHIND, BACKGROUND.__ne__), 2000)
                self.assertEqual(set(self.shot(run, 'settled').colors(LEFT_BEHIND)), {BACKGROUND})
                self.assertGreater(self.shot(run, 'settled').count(ROUND_PLAYER, lambda color: color[2] > 100), 500)
                self.assertEqual(self.shot(run, 'settled').at(460, 180), PLAYER)

        with self.subTest('Space makes a burst, which ends'):
            self.assertEqual(self.shot(2, 'spread').count(AHEAD, is_orange), 0)
            for run in 3, 4:
                self.assertGreater(self.shot(run, 'spread').count(AHEAD, is_orange), 300)
                self.assertEqual(self.shot(run, 'settled').count(AHEAD, is_orange), 0)

        with self.subTest('only the last step draws the burst over the player'):
            self.assertEqual(self.shot(3, 'burst').at(470, 180), PLAYER)
            self.assertNotEqual(self.shot(4, 'burst').at(470, 180), PLAYER)

        with self.subTest('the page ends with the program in examples/'):
            finished = (ROOT / 'examples/tutorial.c').read_text()
            self.assertEqual((self.folder / 'first-game/game.c').read_text(), finished[finished.index('#include'):])
