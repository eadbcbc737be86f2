const LOWEST_HERTZ = 220;
const OCTAVES = 1.5;
const LOUDEST = 0.06;
const GLIDE_SECONDS = 0.03;

/** A tone that rises with efficiency. Browsers let it sound only once the user has clicked on the page. */
export class Tone {
  private readonly audio = new AudioContext();
  private readonly wave = new OscillatorNode(this.audio, { type: 'triangle' });
  private readonly volume = new GainNode(this.audio, { gain: 0 });

  constructor() {
    this.wave.connect(this.volume).connect(this.audio.destination);
    this.wave.start();
  }

  /** It is silent for `null`, and while speed is being lost. */
  follow(efficiency: number | null): void {
    const share = Math.max(0, Math.min(1, efficiency ?? 0));
    const now = this.audio.currentTime;
    this.wave.frequency.setTargetAtTime(LOWEST_HERTZ * 2 ** (OCTAVES * share), now, GLIDE_SECONDS);
    this.volume.gain.setTargetAtTime(LOUDEST * Math.sqrt(share), now, GLIDE_SECONDS);
  }

  dispose(): void {
    void this.audio.close();
  }
}
