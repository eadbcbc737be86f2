import { fileCheck as check } from '../../check.ts';
import { locate, located, quote, WishdirError } from '../../errors.ts';
import { configure, type Game } from '../../movement/game.ts';
import { changeSettings } from '../../movement/settings.ts';
import { type ScriptCommand, scriptCommands } from './script.ts';

/** In characters, over a script and all that it runs. */
export const MAX_CFG_LENGTH: number = 8 * 1024 * 1024;
const MAX_DEPTH = 32;
const MAX_EXECS = 1000;

/** Commands whose first argument is the variable's name. The last is SourceMod's. */
const SETTERS = ['set', 'seta', 'sets', 'setu', 'sm_cvar'];

export interface CfgFile {
  /** For messages, and to tell when a script runs itself: one file must always have one name. */
  readonly name: string;
  readonly text: string;
}

/** Supplies the file that `exec name` means in the file named `from`, or undefined if there is none. */
export type OpenCfg = (name: string, from: string) => CfgFile | undefined | Promise<CfgFile | undefined>;

export interface Cfg {
  /** With the script's settings applied. */
  readonly game: Game;
  /** The variables and commands that do not concern this game's movement, once each. */
  readonly ignored: readonly string[];
  /** The files that `exec` named but that were not found. The games carry on without them, and so does this. */
  readonly missing: readonly string[];
}

/** Runs a console script, such as Xonotic's `physicsXDF.cfg` or a Source `server.cfg`, on a game's variables. */
export async function readCfg(game: Game, file: CfgFile, open: OpenCfg = () => undefined): Promise<Cfg> {
  const interpreter = new Interpreter(game, open);
  await interpreter.run(file);
  const configured = located(file.name, () => configure(game, interpreter.changes));
  return { game: configured, ignored: [...interpreter.ignored], missing: [...interpreter.missing] };
}

class Interpreter {
  readonly changes: Record<string, number> = {};
  readonly ignored = new Set<string>();
  readonly missing = new Set<string>();
  private readonly game: Game;
  private readonly open: OpenCfg;
  /** In lower case. */
  private readonly known: ReadonlySet<string>;
  /** The files being run, outermost first. */
  private readonly running: string[] = [];
  private length = 0;
  private execs = 0;

  constructor(game: Game, open: OpenCfg) {
    this.game = game;
    this.open = open;
    this.known = new Set(Object.keys(game.variables).map((name) => name.toLowerCase()));
  }

  async run({ name, text }: CfgFile): Promise<void> {
    this.length += text.length;
    if (this.length > MAX_CFG_LENGTH) {
      throw new WishdirError('too-large', `${name}: scripts may hold ${MAX_CFG_LENGTH} characters in all`);
    }
    if (text.includes('\0')) check.refuse(`${name}: not a text file; save it as UTF-8`);

    this.running.push(name);
    for (const command of scriptCommands(text, this.game.family)) {
      let next: CfgFile | undefined;
      try {
        if (command.words[0].toLowerCase() === 'exec') next = await this.find(command.words[1], name);
        else this.assign(command);
      } catch (error) {
        throw locate(error, `${name}: line ${command.line}`);
      }
      if (next !== undefined) await this.run(next);
    }
    this.running.pop();
  }

  private assign({ words }: ScriptCommand): void {
    const [name, value] = words.length > 1 && SETTERS.includes(words[0].toLowerCase()) ? words.slice(1) : words;
    if (!this.known.has(name.toLowerCase())) this.ignored.add(name);
    // A name alone only shows the value.
    else if (value !== undefined)
      Object.assign(this.changes, changeSettings(this.game.variables, {}, { [name]: value }));
  }

  private async find(target: string | undefined, from: string): Promise<CfgFile | undefined> {
    if (!target) check.refuse('exec needs the name of a file');
    if (++this.execs > MAX_EXECS) throw new WishdirError('too-large', `exec may be used ${MAX_EXECS} times in all`);
    const file = await this.open(target, from);
    if (file === undefined) this.missing.add(target);
    else if (this.running.includes(file.name)) {
      check.refuse(`exec ${quote(target)} runs a file that is already running, and would never end`);
    } else if (this.running.length === MAX_DEPTH) {
      throw new WishdirError('too-large', `scripts may run one another ${MAX_DEPTH} deep`);
    }
    return file;
  }
}
