import { Option } from 'commander';

/** `--plot FILE.svg`. Pass its value to `savePlot`. */
export function plotOption(about: string): Option {
  return new Option('--plot <file.svg>', about);
}
