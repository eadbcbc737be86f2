import { CanvasTexture, Group, MathUtils, Mesh, MeshBasicMaterial, type Object3D, PlaneGeometry } from 'three';
import { type Label, tints } from './scenery.ts';

const PIXELS = 96;
const FONT = `700 ${PIXELS}px system-ui, "Segoe UI", Roboto, sans-serif`;
const LINE_HEIGHT = 1.3;
/** A label fades out by this many times its own size away, so that a row of them does not pile up at the horizon. */
const LEGIBLE_SIZES = 36;
/** An upright one fades from this near too, before it covers the HUD. */
const LOOMING_SIZES = 8;

function lettering(text: string): CanvasTexture<HTMLCanvasElement> {
  const canvas = document.createElement('canvas');
  const pen = canvas.getContext('2d', { willReadFrequently: true }) as CanvasRenderingContext2D;
  pen.font = FONT;
  canvas.width = Math.ceil(pen.measureText(text).width) + 8;
  canvas.height = PIXELS * LINE_HEIGHT;
  // Resizing has reset the pen. The texture is only a mask, so it needs no transparency of its own.
  pen.fillRect(0, 0, canvas.width, canvas.height);
  Object.assign(pen, { font: FONT, fillStyle: '#fff', textAlign: 'center', textBaseline: 'middle' });
  pen.fillText(text, canvas.width / 2, canvas.height / 2);
  return new CanvasTexture(canvas);
}

export function labelsOf(labels: readonly Label[]): Object3D {
  const group = new Group();
  const textures = new Map<string, CanvasTexture<HTMLCanvasElement>>();
  for (const { text, at, size, yaw = 0, flat = false, colour = tints.text } of labels) {
    const alphaMap = textures.get(text) ?? lettering(text);
    textures.set(text, alphaMap);
    const scale = size / PIXELS;
    const sign = new Mesh(
      new PlaneGeometry(alphaMap.image.width * scale, alphaMap.image.height * scale),
      new MeshBasicMaterial({ color: colour, alphaMap, transparent: true, depthWrite: false }),
    );
    sign.position.set(at[0], at[1], at[2] + (flat ? 0.5 : 0));
    sign.rotation.set(flat ? 0 : Math.PI / 2, 0, MathUtils.degToRad(yaw - 90), 'ZYX');
    sign.onBeforeRender = (_renderer, _scene, camera) => {
      const sizes = camera.position.distanceTo(sign.position) / size;
      const near = flat ? 1 : MathUtils.smoothstep(sizes, LOOMING_SIZES / 2, LOOMING_SIZES);
      sign.material.opacity = near - MathUtils.smoothstep(sizes, LEGIBLE_SIZES / 2, LEGIBLE_SIZES);
    };
    group.add(sign);
  }
  return group;
}
