import type { Command } from 'commander';

export function addStraight(_solve: Command): void {}
