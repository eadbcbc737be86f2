import fc from 'fast-check';

// Property tests give the same result on every run. Set WISHDIR_SEED to try other cases.
fc.configureGlobal({ seed: Number(process.env.WISHDIR_SEED ?? 1999) });
