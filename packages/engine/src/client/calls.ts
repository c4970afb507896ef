import { setMaxListeners } from 'node:events';
import { dirname, sep } from 'node:path';
import { fileURLToPath } from 'node:url';
import {
  type Element,
  type Frame,
  type Point,
  plainLine,
  plainText,
  type SashwrightError,
  type Selector,
} from '../../../protocol/src/index.js';
import { InputLock } from './input-lock.js';
import { SecretTexts } from './secret-texts.js';
import type { Secrets } from './secrets.js';

export interface SourceLocation {
  file: string;
  line: number;
  column: number;
}

/** All that a call needs to know of the app that it is made on. */
export interface Subject {
  readonly secrets: Secrets;
}

/** One public call, as hooks see it. It fills in while the call runs. Only its title and its error are free of secrets. */
export interface Call<Session extends Subject = Subject> {
  /** An `agent` call holds a `turn` for each request to the model, and a `tool` for each call that the model makes. */
  kind: 'action' | 'read' | 'assertion' | 'lifecycle' | 'agent' | 'turn' | 'tool';
  /** Such as `locator.click`. */
  method: string;
  title: string;
  /** Absent for a call on the desktop, and on a launch until the app exists. */
  session?: Session;
  selector?: Selector;
  params: Record<string, unknown>;
  /** Aborts when the test that made the call ends. */
  ended: AbortSignal;
  /** The caller's stack frames, without ours. */
  stack: string;
  location?: SourceLocation;
  /** Times are those of `performance.now()`. */
  log: { time: number; message: string }[];
  /** The last frame that the call looked at. */
  frame?: Frame;
  /** What the last input was aimed at. */
  target?: { element?: Element; point?: Point };
  /** A picture that explains the call, should it fail. */
  evidence?: () => Promise<{ name: string; png: Buffer }>;
  /** Hooks add to these. They run once the target is settled, just before each input. */
  beforeInput: (() => void | Promise<void>)[];
}

export type CallHook<Session extends Subject = Subject> = <T>(call: Call<Session>, run: () => Promise<T>) => Promise<T>;

export type CallStart<Session extends Subject = Subject> = Pick<
  Call<Session>,
  'kind' | 'method' | 'title' | 'session' | 'selector'
> &
  Partial<Pick<Call, 'params'>> & {
    /** It is no step of the test, and passes no hook. */
    isAside?: boolean;
  };

/** What all the calls on one desktop share. The test runner's fixtures set it for each test. */
export class CallContext<Session extends Subject> {
  /** The first is outermost. */
  readonly hooks: CallHook<Session>[] = [];
  /** For a call that has no timeout of its own. 0 is none. */
  actionTimeout = 30_000;
  /** When every call gives up, on the clock of `performance.now()`. */
  deadline: () => number = () => Infinity;
  /** Where the relative path of a template starts. */
  folder: () => string = () => process.cwd();
  /** Runs work whose time does not count towards `deadline`. */
  offTheClock = <T>(work: () => Promise<T>): Promise<T> => work();
  /** Whether one of the hooks stops at `app.pause()`. */
  canPause = false;
  readonly secrets = new SecretTexts();
  readonly inputLock = new InputLock();
  #ending = new AbortController();

  /** Stops the calls that are running, and refuses any that start while `cleanUp` runs. */
  async endCalls(cleanUp: () => Promise<void>): Promise<void> {
    this.#ending.abort('The test ended while this call was running. Await it.');
    try {
      await cleanUp();
    } finally {
      this.#ending = new AbortController();
    }
  }

  /** The one way through which every public call goes. Call it before any `await`, while the caller is on the stack. */
  around<T>({ isAside, ...start }: CallStart<Session>, run: (call: Call<Session>) => Promise<T>): Promise<T> {
    const ended = this.#ending.signal;
    // Any number of calls may wait at once.
    setMaxListeners(0, ended);
    const call: Call<Session> = { params: {}, ...start, ...callSite(), log: [], beforeInput: [], ended };
    call.title = plainLine(this.secrets.redact(call.title));
    const innermost = () =>
      run(call).catch((error: unknown) => {
        throw atCallSite(error, call, this.secrets);
      });
    if (isAside) return innermost();
    return this.hooks.reduceRight<() => Promise<T>>((next, hook) => () => hook(call, next), innermost)();
  }
}

const OUR_FOLDER = dirname(dirname(dirname(__dirname))) + sep;
const COLOUR = new RegExp(`(${String.fromCharCode(27)}\\[[\\d;]*m)`);
const FRAME = /^\s+at (?:async )?(?:.*? \()?(.+?):(\d+):(\d+)\)?$/;

function callSite(): Pick<Call, 'stack' | 'location'> {
  const lines: string[] = [];
  let location: SourceLocation | undefined;
  for (const text of (new Error().stack ?? '').split('\n')) {
    const [, place = '', line, column] = FRAME.exec(text) ?? [];
    const file = place.startsWith('file:') ? fileURLToPath(place) : place;
    if (!file || file.startsWith('node:') || file.startsWith(OUR_FOLDER) || /node_modules[\\/]@?playwright/.test(file))
      continue;
    location ??= { file, line: Number(line), column: Number(column) };
    lines.push(text);
  }
  return { stack: lines.join('\n'), location };
}

function atCallSite(error: unknown, call: Call, secrets: SecretTexts): unknown {
  if (!(error instanceof Error) || error.name !== 'SashwrightError') return error;
  // One error object can fail several calls, so each gets its own.
  const located: Error = Reflect.construct(Error, [], error.constructor);
  const isAssertion = call.kind === 'assertion';
  const message = secrets.redact(isAssertion ? error.message : `${call.method}: ${error.message}`);
  // An assertion's diff has colours. An app's text in it has had its own escape characters spelt out.
  const shown = isAssertion
    ? message
        .split(COLOUR)
        .map((part, at) => (at % 2 ? part : plainText(part)))
        .join('')
    : plainText(message);
  Object.assign(located, { name: error.name, code: (error as SashwrightError).code, message: shown });
  located.stack = `${located.name}: ${located.message}\n${call.stack}`;
  return located;
}
