import type { ComponentChildren, JSX } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { Pen } from '../hud/pen.ts';
import { Alert } from '../shell/notices.tsx';
import { Renderer } from './renderer.ts';
import './viewport.css';

interface ViewportProps {
  /** For screen readers. */
  readonly label: string;
  readonly class?: string;
  /** Called for every frame with its time. It should call `renderer.draw()` and `drawHud()` if anything has changed. */
  readonly onFrame: (renderer: Renderer, hud: Pen, now: number) => void;
  /** Laid over the picture, and left out if there is no WebGL. */
  readonly children?: ComponentChildren;
}

/** A renderer with a HUD over it, 16:9 unless its class says otherwise. Without WebGL it says so in their place. */
export function Viewport(props: ViewportProps): JSX.Element {
  const picture = useRef<HTMLCanvasElement>(null);
  const overlay = useRef<HTMLCanvasElement>(null);
  const onFrame = useRef(props.onFrame);
  onFrame.current = props.onFrame;
  const [failure, setFailure] = useState<Error>();

  useEffect(() => {
    let renderer: Renderer;
    try {
      renderer = new Renderer(picture.current as HTMLCanvasElement);
    } catch (error) {
      return setFailure(error as Error);
    }
    const hud = new Pen(overlay.current as HTMLCanvasElement);
    let request = requestAnimationFrame(function frame(now) {
      request = requestAnimationFrame(frame);
      onFrame.current(renderer, hud, now);
    });
    return () => {
      cancelAnimationFrame(request);
      renderer.dispose();
    };
  }, []);

  return (
    <div class={`viewport ${props.class ?? ''}`}>
      <canvas ref={picture} role="img" aria-label={props.label} />
      <canvas ref={overlay} />
      {failure ? <Alert>{failure.message}</Alert> : props.children}
    </div>
  );
}
