// The server's side of one player. The client sends only commands, so it cannot say where it is.

import { createPlayer, savePlayer, step, unpackCommands, WishdirError } from 'wishdir';
import { game, world } from './rules.js';

const SNAPSHOT_MSEC = 50;
/** How much play a client may save up, and so send at once after a stall. */
const MAX_CREDIT_MSEC = 5000;
/** The WebSocket close code for breaking the rules. */
const POLICY_VIOLATION = 1008;

/** The client knows nothing of this updraught over the stairs' top. It stands for other players' rockets. */
function blow({ origin, velocity, onGround }) {
  if (onGround && origin[0] > 600 && origin[2] > 140) velocity[2] = 500;
}

/** Every message in either direction is held for `delay` milliseconds, as on a long line. */
export function serve(socket, delay) {
  const player = createPlayer(game);
  let credit = MAX_CREDIT_MSEC;
  let creditedAt = performance.now();

  function run(packet) {
    const now = performance.now();
    credit = Math.min(MAX_CREDIT_MSEC, credit + now - creditedAt);
    creditedAt = now;
    for (const command of unpackCommands(packet)) {
      // Without this, a client could move faster just by sending more.
      credit -= command.msec ?? game.tickMsec;
      if (credit < 0) return socket.close(POLICY_VIOLATION, 'more commands than time has passed');
      step(player, command, world);
      blow(player);
    }
  }

  function receive(packet) {
    try {
      run(packet);
    } catch (error) {
      if (!(error instanceof WishdirError)) throw error;
      socket.close(POLICY_VIOLATION, error.message);
    }
  }

  const snapshots = setInterval(
    () => setTimeout((saved) => socket.send(saved), delay, savePlayer(player)),
    SNAPSHOT_MSEC,
  );
  socket.on('message', (packet) => setTimeout(receive, delay, packet));
  socket.on('close', () => clearInterval(snapshots));
  socket.on('error', (error) => console.error(`dropped a client: ${error.message}`));
}
