// Files come in by a drop anywhere, a picker or the command line, and wait here for the view that opens them.

import { signal } from '@preact/signals';
import { useEffect } from 'preact/hooks';
import { address, go, setParams, type ViewName } from './address.ts';
import { complain } from './notices.tsx';

const WORLD = /\.(bsp|pk3|glb|json)$/i;
const SETTINGS = /\.cfg$/i;
const RUN = /\.(jsonl|jsonl\.gz|dm_\d+|replay)$/i;

export const isWorldFile = (file: File): boolean => WORLD.test(file.name);
export const isCfgFile = (file: File): boolean => SETTINGS.test(file.name);
export const isRunFile = (file: File): boolean => RUN.test(file.name);

export const isDragging = signal(false);
const waiting = signal<{ view: ViewName; files: readonly File[] } | undefined>(undefined);

/** Runs go to Analyse. A map goes there too if it is open or a run comes with it, and otherwise to Play. */
export function openFiles(given: readonly File[]): void {
  const files = given.filter((file) => isWorldFile(file) || isCfgFile(file) || isRunFile(file));
  for (const file of given.filter((other) => !files.includes(other))) {
    complain(
      `${file.name}: the lab opens maps (.bsp, .pk3, .glb, .json), settings (.cfg), demos (.dm_66 to .dm_91), ` +
        'GOKZ replays (.replay) and runs (.jsonl, .jsonl.gz)',
    );
  }
  if (files.length === 0) return;
  const toAnalyse = files.some(isRunFile) || (address.value.view === 'analyse' && files.every(isWorldFile));
  const view = toAnalyse ? 'analyse' : 'play';
  waiting.value = { view, files };
  if (address.value.view !== view) go(view);
}

/** Hands a view the files meant for it. A failure to open them is shown to the user. */
export function useFiles(view: ViewName, open: (files: readonly File[]) => Promise<void>): void {
  const delivery = waiting.value;
  useEffect(() => {
    if (delivery?.view !== view || waiting.peek() !== delivery) return;
    waiting.value = undefined;
    open(delivery.files).catch(complain);
  }, [delivery, view, open]);
}

export function acceptDrops(): void {
  const holdsFiles = (event: DragEvent): boolean => event.dataTransfer?.types.includes('Files') ?? false;
  addEventListener('dragover', (event) => {
    if (!holdsFiles(event)) return;
    event.preventDefault();
    isDragging.value = true;
  });
  addEventListener('dragleave', (event) => {
    if (event.relatedTarget === null) isDragging.value = false;
  });
  addEventListener('drop', (event) => {
    if (!holdsFiles(event)) return;
    event.preventDefault();
    isDragging.value = false;
    openFiles([...(event.dataTransfer?.files ?? [])]);
  });
}

/** `wishdir lab FILE` serves that file as `file`, and puts its name in the address. */
export async function openServedFile(): Promise<void> {
  const name = address.value.params.open;
  if (name === undefined) return;
  setParams({ open: undefined });
  try {
    const response = await fetch('file');
    if (!response.ok) throw new Error(response.statusText);
    openFiles([new File([await response.blob()], name)]);
  } catch {
    complain(`${name} is no longer served. Drop it on this page instead.`);
  }
}

/** Saves a file among the user's downloads. */
export function download(name: string, content: BlobPart): void {
  const link = document.createElement('a');
  link.href = URL.createObjectURL(new Blob([content]));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
