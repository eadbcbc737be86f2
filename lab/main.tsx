import { render } from 'preact';
import './ui/theme.css';
import './ui/controls.css';
import { App } from './shell/app.tsx';
import { acceptDrops, openServedFile } from './shell/transfer.ts';

render(<App />, document.getElementById('lab') as HTMLElement);
acceptDrops();
void openServedFile();
