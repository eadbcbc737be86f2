export { COMMAND_BYTES, packCommands, roundCommand, unpackCommands } from './pack.ts';
export { type Reconciled, Rollback, type RollbackOptions, type Tick } from './rollback.ts';
export { restorePlayer, savePlayer } from './save.ts';
