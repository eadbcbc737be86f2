import { serveLab } from '../../node/lab-server.ts';
import { print, warn } from '../terminal.ts';

export async function lab(file: string | undefined, options: { port: number; open: boolean }): Promise<void> {
  const address = await serveLab(options.port, file);
  print(address);
  process.stderr.write('The lab is running at that address. Press Ctrl+C to stop it.\n');
  if (!options.open) return;
  const { open } = await import('../../vendor/open.ts');
  await open(address).catch(() => warn('no browser could be started; open the address yourself'));
}
