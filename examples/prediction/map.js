// The course from above, turned so that the player looks up the screen.

import { builtInBrushes } from 'wishdir';

const PIXELS_PER_UNIT = 0.4;
const GRID = 128;
const YARD = 2048;
const brushes = builtInBrushes('course').filter(({ name }) => name !== 'floor');

export function drawMap(canvas, { position, yaw }, confirmed) {
  canvas.width = canvas.clientWidth;
  canvas.height = canvas.clientHeight;
  const pen = canvas.getContext('2d');
  pen.translate(canvas.width / 2, canvas.height * 0.65);
  pen.scale(PIXELS_PER_UNIT, -PIXELS_PER_UNIT);
  pen.rotate(((90 - yaw) * Math.PI) / 180);
  pen.translate(-position[0], -position[1]);

  pen.fillStyle = '#232a35';
  for (let at = -YARD; at <= YARD; at += GRID) {
    pen.fillRect(at - 2, -YARD, 4, 2 * YARD);
    pen.fillRect(-YARD, at - 2, 2 * YARD, 4);
  }
  // A brush's first planes are its bounding box, which will do for a map.
  for (const { planes, contents } of brushes) {
    const [west, east, south, north] = planes.map((plane) => plane[3]);
    pen.fillStyle = contents === 'water' ? '#2b6cb055' : '#a0aec030';
    pen.fillRect(-west, -south, west + east, south + north);
  }

  pen.lineWidth = 6;
  pen.strokeStyle = '#e69f00';
  pen.strokeRect(confirmed[0] - 20, confirmed[1] - 20, 40, 40);
  pen.fillStyle = '#56b4e9';
  pen.fillRect(position[0] - 15, position[1] - 15, 30, 30);
}
