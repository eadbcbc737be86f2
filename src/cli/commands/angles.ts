import { type Command, InvalidArgumentError } from 'commander';
import { addGameOptions, numberIn, vectorWithin } from '../options.ts';
import { examples } from '../terminal.ts';

export function addAngles(program: Command): void {
  addGameOptions(program.command('angles'), 'the game', 'vq3')
    .description('show what each view angle gains in one tick')
    .option('-v, --velocity <x,y>', 'in units/s (default: 500,0)', vectorWithin(100_000))
    .option('-k, --keys <keys>', 'the keys held: some of w, a, s and d, or none', keys, 'wd')
    .option('--ground', 'on the ground instead of in the air')
    .option('--slick', 'on slick ground')
    .option('--slope <degrees>', 'on ground that rises towards +x; past 45.6 it is a surf ramp', numberIn(-85, 85))
    .option('--crouch', 'fully crouched')
    .option('--jump', 'with jump held; on the ground, the tick of take-off')
    .option('--walk', 'with the walk key held')
    .option('--msec <ms>', "the frame length; it turns pmove_fixed off (default: the game's tick)", numberIn(0.1, 200))
    .option('--yaw <degrees>', 'also show what this yaw gives', numberIn(-1e6, 1e6))
    .option('--json', 'print JSON, with every snap zone')
    .option('--plot <file.svg>', 'draw gain and turn against yaw')
    .addHelpText(
      'after',
      examples({
        'angles --game vq3 --velocity 600,0 --keys wd': 'where to look, in the air',
        'angles --game cpm --velocity 400,0 --keys wa --ground': 'in a circle jump',
        'angles --game xonotic --plot angles.svg': "Xonotic's wide band, as a picture",
      }),
    )
    .action(async (options) => (await import('../actions/angles.ts')).showAngles(options));
}

function keys(text: string): string {
  const letters = text.toLowerCase().replace(/[+,\s]/g, '');
  if (letters === 'none') return '';
  if (!/^[wasd]*$/.test(letters))
    throw new InvalidArgumentError('Expected some of w, a, s and d, such as wd, or none.');
  return letters;
}
