import type { Command } from 'commander';
import { examples } from '../terminal.ts';

export function addGames(program: Command): void {
  program
    .command('games')
    .description('list the games, their settings, and what each was checked against')
    .argument('[game]', 'show this game and its settings')
    .option('--json', 'print JSON')
    .addHelpText('after', examples({ games: 'every game', 'games cpm': 'the variables that --set can change in CPM' }))
    .action(async (game, options) => (await import('../actions/games.ts')).showGames(game, options));
}
