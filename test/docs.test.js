import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { afterAll, describe, expect, test } from 'vitest';
import { linksOf } from './support/docs.js';
import { root } from './support/needs.js';

const scratch = mkdtempSync(join(tmpdir(), 'wishdir-docs-'));
afterAll(() => rmSync(scratch, { recursive: true }));

// Examples run in a folder of their own, in which the package is installed.
mkdirSync(join(scratch, 'node_modules'));
symlinkSync(root, join(scratch, 'node_modules', 'wishdir'));
symlinkSync(join(root, 'node_modules', 'linkedom'), join(scratch, 'node_modules', 'linkedom'));
for (const name of ['examples', 'test']) symlinkSync(join(root, name), join(scratch, name));

const pages = ['README.md', ...readdirSync(join(root, 'docs'), { recursive: true }).map((name) => join('docs', name))]
  .filter((name) => name.endsWith('.md'))
  .map((name) => ({ name, text: readFileSync(join(root, name), 'utf8') }));

const blocks = (text, language) =>
  [...text.matchAll(new RegExp(`^\`\`\`${language}\\n([^]*?)^\`\`\``, 'gm'))].map(([, code]) => code);
const run = (program, args, input) =>
  execFileSync(program, args, { cwd: scratch, input, encoding: 'utf8', stdio: 'pipe' });

/** What comments of the form `// prints VALUE` or `# prints VALUE` promise. */
const promisesOf = (code) => [...code.matchAll(/(?:\/\/|#) prints (.*)/g)].map(([, promised]) => promised.trim());

/** Each promise must be whole words of the output, so that "prints 32" does not pass on 320. */
function expectPrinted(printed, code) {
  for (const promised of promisesOf(code)) {
    const literal = promised.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
    expect(printed).toMatch(new RegExp(`(?<![\\w.-])${literal}(?!\\w|\\.\\d)`));
  }
}

describe.each(pages)('$name', ({ name, text }) => {
  test('links only to files that exist', () => {
    expect(linksOf(text).filter((link) => !existsSync(join(root, dirname(name), link)))).toEqual([]);
  });

  for (const [index, code] of blocks(text, 'js').entries()) {
    test(`example ${index + 1} runs, and prints what it says it prints`, () => {
      const printed = run(process.execPath, ['--input-type=module'], code);
      if (printed !== '') expect(promisesOf(code), `it prints, but checks none of this:\n${printed}`).not.toEqual([]);
      expectPrinted(printed, code);
    });
  }

  // A block with a `wishdir` line runs whole, so that it can make its own input first.
  for (const [index, script] of blocks(text, 'sh')
    .filter((code) => /^wishdir /m.test(code))
    .entries()) {
    test(`commands ${index + 1} succeed, and print what they say they print`, () => {
      const bin = `wishdir() { "${process.execPath}" "${join(root, 'dist/cli/main.js')}" "$@"; }`;
      expectPrinted(run('bash', ['-e', '-c', `${bin}\n${script}`]), script);
    });
  }
});

const { exports } = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8'));
const entries = Object.entries(exports).filter(([, path]) => path.endsWith('.js'));
const allCode = pages.flatMap(({ text }) => text.match(/```.*?```|`[^`]+`/gs) ?? []);
const wordsInCode = new Set(allCode.join(' ').match(/\w+/g));

test.each(entries)('every export of %s is named in the docs', async (_, path) => {
  const names = Object.keys(await import(join(root, path)));
  expect(names).not.toEqual([]);
  expect(names.filter((name) => !wordsInCode.has(name))).toEqual([]);
});
