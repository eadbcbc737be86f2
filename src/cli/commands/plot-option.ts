import { InvalidArgumentError, Option } from 'commander';

/** `--plot FILE.svg`. Pass its value to `savePlot`. */
export function plotOption(about: string): Option {
  return new Option('--plot <file.svg>', about).argParser((file) => {
    if (!/\.svg$/i.test(file)) throw new InvalidArgumentError('Expected a name that ends in .svg.');
    return file;
  });
}
