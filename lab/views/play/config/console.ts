// As much of a game's console as players' configs need: variables, aliases, binds, vstr and exec.

import type { Game } from 'wishdir';
import { type CfgFile, scriptCommands } from 'wishdir/formats';

/** A chain that loops, as the games allow with `wait`, is left at this depth. */
const MAX_DEPTH = 64;
const MAX_BINDS = 1000;
/** Work is counted in characters, with a fixed cost for each script that is begun. */
const SCRIPT_COST = 100;
const LOAD_BUDGET = 10 * 2 ** 20;
const KEY_BUDGET = 30_000;

const SETTERS = new Set(['set', 'seta', 'sets', 'setu', 'sm_cvar']);

/** How `exec` finds a file among those dropped, which come without their folders. */
export const scriptName = (path: string): string => `${path.toLowerCase().replace(/^.*[/\\]|\.cfg$/g, '')}.cfg`;

/** Sets a key as the newest. */
function setLast(map: Map<string, string>, key: string, value: string): void {
  map.delete(key);
  map.set(key, value);
}

/** All names are in lower case. It may hold passwords, so none of its text may be stored or shown. */
export class Console {
  /** In the order in which they were last set. */
  readonly variables = new Map<string, string>();
  /** Scripts by the name of their key. An unbound key has an empty one. */
  readonly binds = new Map<string, string>();
  hasUnboundAll = false;
  /** The files that `exec` named, whether or not they were there. */
  readonly execs = new Set<string>();
  /** Of a key press: each command that it ran, with its arguments. */
  readonly commands: string[] = [];

  private readonly aliases = new Map<string, string>();
  private readonly family: Game['family'];
  private readonly files: readonly CfgFile[];
  private readonly parent: Console | undefined;
  private readonly running = new Set<CfgFile>();
  private budget: number;

  constructor(family: Game['family'], files: readonly CfgFile[], parent?: Console) {
    this.family = family;
    this.files = files;
    this.parent = parent;
    this.budget = parent ? KEY_BUDGET : LOAD_BUDGET;
  }

  /** It throws if the file would never end. */
  load(file: CfgFile, depth = 0): void {
    if (this.running.has(file)) throw new Error(`it makes ${file.name} run itself for ever`);
    if (file.text.includes('\0')) throw new Error(`${file.name} is not a text file; save it as UTF-8`);
    this.running.add(file);
    this.run(file.text, depth);
    this.running.delete(file);
    if (this.budget < 0) throw new Error('its scripts are too long, or call each other for ever');
    if (this.binds.size > MAX_BINDS) throw new Error(`it binds over ${MAX_BINDS} keys`);
  }

  /** Runs a key's script without changing this console, and gives what it did. It runs no files. */
  press(script: string): Console {
    const pressed = new Console(this.family, [], this);
    pressed.run(script, 0);
    return pressed;
  }

  private run(script: string | undefined, depth: number): void {
    if (!script || depth > MAX_DEPTH) return;
    this.budget -= SCRIPT_COST + script.length;
    if (this.budget < 0) return;
    for (const { words } of scriptCommands(script, this.family)) this.execute(words, depth + 1);
  }

  private execute([typed, ...args]: readonly string[], depth: number): void {
    // Players copy commands with the slash that Quake 3's console asks for.
    const command = typed.toLowerCase().replace(/^[/\\]/, '');
    const name = args[0]?.toLowerCase() ?? '';
    const text = args.slice(1).join(' ');
    const alias = this.aliases.get(command) ?? this.parent?.aliases.get(command);
    if (this.parent) this.commands.push([command, ...args].join(' ').toLowerCase());

    if (command === 'bind') {
      if (args.length > 1) setLast(this.binds, name, text);
    } else if (command === 'unbind') setLast(this.binds, name, '');
    else if (command === 'unbindall') {
      this.binds.clear();
      this.hasUnboundAll = true;
    } else if (command === 'alias') this.aliases.set(name, text);
    else if (command === 'vstr' || command === '+vstr') {
      this.run(this.variables.get(name) ?? this.parent?.variables.get(name), depth);
    } else if (command === 'exec') this.exec(scriptName(name), depth);
    else if (SETTERS.has(command)) {
      if (args.length > 1) setLast(this.variables, name, text);
    } else if (alias !== undefined) this.run(alias, depth);
    else if (args.length > 0) setLast(this.variables, command, args[0]);
  }

  private exec(name: string, depth: number): void {
    this.execs.add(name);
    const file = this.files.find((known) => scriptName(known.name) === name);
    if (file !== undefined) this.load(file, depth);
  }
}
