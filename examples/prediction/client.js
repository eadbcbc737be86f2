// The client moves at once, and runs its newer commands again whenever the server's older state arrives.

import { createPlayer, packCommands, Rollback, restorePlayer, roundCommand } from 'wishdir';
import { Capture, Play } from 'wishdir/play';
import { drawMap } from './map.js';
import { game, world } from './rules.js';

const canvas = document.querySelector('canvas');
const show = (id, text) => {
  document.getElementById(id).textContent = text;
};

const player = createPlayer(game);
const authority = createPlayer(game);
const rollback = new Rollback(player);
const outbox = [];
let corrections = 0;

const play = new Play({
  player,
  world,
  tick(_player, typed) {
    const command = roundCommand(typed);
    rollback.step(command, world);
    outbox.push(command);
  },
});
new Capture(canvas, play.controls, { onRefused: (message) => show('status', message) });

const socket = new WebSocket(`ws://${location.host}/play`);
socket.binaryType = 'arraybuffer';
socket.onopen = () => requestAnimationFrame(frame);
socket.onclose = ({ reason }) => show('status', `The server is gone${reason && `: ${reason}`}.`);
socket.onmessage = ({ data }) => {
  restorePlayer(authority, data);
  if (rollback.reconcile(authority, world) === 'corrected') corrections++;
};

function frame(time) {
  if (socket.readyState !== WebSocket.OPEN) return;
  const view = play.advance(time);
  if (outbox.length > 0) socket.send(packCommands(outbox.splice(0)));

  drawMap(canvas, view, authority.origin);
  const place = ({ origin }) => Array.from(origin, (units) => units.toFixed(2)).join(', ');
  show('predicted', place(player));
  show('confirmed', place(authority));
  show('ahead', player.ticks - authority.ticks);
  show('corrections', corrections);
  requestAnimationFrame(frame);
}
