import type { JSX } from 'preact';
import { games } from 'wishdir';
import { clock } from 'wishdir/report';
import { acceptFiles, download, eachFile } from '../../shell/files.ts';
import { FileButton } from '../../ui/controls.tsx';
import { courses } from './courses/index.ts';
import { importStored } from './files.ts';
import { store } from './state.ts';
import { keyText } from './stored.ts';

export function RecordsPanel(): JSX.Element {
  const records = [...store.data.value.records].sort((a, b) => b.date.localeCompare(a.date));
  const { message, unread } = store.trouble.value ?? {};
  return (
    <>
      {message && <p class="callout problem">{message}</p>}
      {unread !== undefined && (
        <div class="row">
          <button type="button" onClick={() => download('wishdir-lab-unread.json', unread)}>
            Download it
          </button>
          <button type="button" onClick={() => store.setAside()}>
            Set it aside and save again
          </button>
        </div>
      )}
      {records.length === 0 ? (
        <p class="play-note">No records yet. Finish a course without slow motion or a loaded position to set one.</p>
      ) : (
        <table class="record-table" aria-label="Records">
          <tbody>
            {records.map((record) => (
              <tr key={keyText(record)}>
                <th scope="row">
                  {courses[record.course]?.title ?? record.course.replace(/^map:/, '')}
                  <small>{games[record.game]?.title ?? record.game}</small>
                </th>
                <td>
                  <strong>{clock(record.timeMs)}</strong>
                  <small>{record.date}</small>
                </td>
              </tr>
            ))}
          </tbody>
        </table>
      )}
      <div>
        <div class="row">
          <button type="button" onClick={() => download('wishdir-lab.json', store.export())}>
            Export
          </button>
          <FileButton onFiles={async (files) => eachFile(await acceptFiles(files), importStored)}>Import</FileButton>
        </div>
        <p class="play-note">One file holds your settings and records. Importing keeps the better of two times.</p>
      </div>
    </>
  );
}
