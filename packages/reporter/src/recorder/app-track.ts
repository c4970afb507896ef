import { type AppOutput, renderFrame, type Session } from '../../../engine/src/internal.js';
import { diffFrames, type Frame, type FrameMessage } from '../../../protocol/src/index.js';
import { unlessLate } from './unless-late.js';

/** One app's part in a recording. */
export class AppTrack {
  #written: Frame | undefined;
  /** The last frame with a window in it, which after a crash is not the last frame. */
  #showing: Frame | undefined;
  #lastOutput: AppOutput | undefined;
  #onFrame: ((frame: Frame) => void) | undefined;

  constructor(
    readonly session: Session,
    readonly number: number,
  ) {}

  /** Starts with the frame at hand, which a call may well look at: an app can be older than the test. */
  listen(onFrame: (frame: Frame) => void): void {
    if (this.#onFrame) return;
    this.#onFrame = onFrame;
    this.session.frameListeners.add(onFrame);
    this.session.process.discardListeners.add(this.#keepOutput);
    if (this.session.frame) onFrame(this.session.frame);
  }

  stopListening(): void {
    if (this.#onFrame) this.session.frameListeners.delete(this.#onFrame);
    this.session.process.discardListeners.delete(this.#keepOutput);
    this.#onFrame = undefined;
  }

  /** What to write for the app's next frame. */
  next(frame: Frame): FrameMessage {
    const before = this.#written;
    const shown = this.session.secrets.redactFrame(frame);
    this.#written = shown;
    if (frame.windows.length > 0) this.#showing = frame;
    if (!before) return shown;
    const { elements: _elements, windows: _windows, ...head } = shown;
    return diffFrames(before, shown) ?? { ...head, type: 'delta', added: [], removed: [], changed: [] };
  }

  async lastTree(): Promise<string | undefined> {
    const { session } = this;
    if (session.connection.subscribers.has(session.process.name)) await unlessLate(session.fresh());
    return this.#showing && renderFrame(session.secrets.redactFrame(this.#showing));
  }

  async output(): Promise<AppOutput | undefined> {
    return (await unlessLate(this.session.process.output())) ?? this.#lastOutput;
  }

  readonly #keepOutput = async () => {
    this.#lastOutput = await this.session.process.output();
  };
}
