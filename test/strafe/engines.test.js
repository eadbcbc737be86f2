import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { bundle } from '../support/bundle.js';
import { scratch } from '../support/cli.js';
import { describeIf, findProgram } from '../support/needs.js';
import { endings } from './bot-runs.js';

for (const [engine, name] of Object.entries({ SpiderMonkey: 'js102', JavaScriptCore: 'jsc' })) {
  const program = findProgram(name);
  describeIf(program !== undefined, name, `bots in ${engine}`, () => {
    test('end just where they do in Node', async () => {
      const { code } = await bundle('test/strafe/bot-runs.js');
      const folder = scratch({ 'bots.js': `${code};print(JSON.stringify(bundled.endings()));` });
      expect(JSON.parse(execFileSync(program, [join(folder, 'bots.js')]))).toEqual(endings());
    });
  });
}
