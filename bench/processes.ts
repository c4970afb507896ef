import { readdirSync, readFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';

const WORKERS = ['observer', 'actuator', 'supervisor'] as const;

/** Empty once the process or thread has ended. */
function read(path: string): string {
  try {
    return readFileSync(`/proc/${path}`, 'utf8');
  } catch {
    return '';
  }
}

/** This process, its descendants, and the daemons in their sessions: the desktop, its workers and its apps. */
export function family(): number[] {
  const all = readdirSync('/proc').flatMap((entry) => {
    const [, parent, session] = /.*\) \S (\d+) \d+ (\d+)/s.exec(read(`${entry}/stat`)) ?? [];
    return /^\d/.test(entry) && parent
      ? [{ pid: Number(entry), parent: Number(parent), session: Number(session) }]
      : [];
  });
  const members = new Set([process.pid]);
  for (const member of members) {
    for (const { pid, parent, session } of all) if (parent === member || session === member) members.add(pid);
  }
  return [...members];
}

/** The process ids of the one desktop's workers. */
export function workers(): Record<(typeof WORKERS)[number], number> {
  const entries = WORKERS.map((name) => {
    const pids = family().filter((pid) => read(`${pid}/cmdline`).includes(`/${name}/main.js`));
    if (pids.length !== 1) throw new Error(`Expected one ${name}, and found ${pids.length}.`);
    return [name, pids[0]];
  });
  return Object.fromEntries(entries);
}

/** The milliseconds that each thread of the processes has run for, by its path. */
export function cpuTimes(pids: number[]): Map<string, number> {
  const threads = pids.flatMap((pid) => readdirSync(`/proc/${pid}/task`).map((thread) => `${pid}/task/${thread}`));
  return new Map(threads.map((thread) => [thread, Number(read(`${thread}/schedstat`).split(' ')[0]) / 1e6]));
}

/** The milliseconds for which a process's main thread has run. */
export function busySoFar(pid: number): number {
  return Number(read(`${pid}/schedstat`).split(' ')[0]) / 1e6;
}

/** Collects the least time in which an app and the buses could have done their share of each piece of work. */
export function busyTime(pid: number, samples: number[] = []) {
  const pids = [pid, ...family().filter((each) => read(`${each}/comm`) === 'dbus-daemon\n')];
  const during = async <T>(work: () => Promise<T>) => {
    const before = cpuTimes(pids);
    const result = await work();
    const spent = [...cpuTimes(pids)].map(([thread, ms]) => ms - (before.get(thread) ?? 0));
    samples.push(Math.max(...spent, spent.reduce((sum, ms) => sum + ms) / availableParallelism()));
    return result;
  };
  return { samples, during };
}

/** Resident memory in MB: at present, or at its highest so far. */
export function memory(pid: number, when: 'now' | 'peak'): number {
  const field = when === 'now' ? /VmRSS:\s+(\d+)/ : /VmHWM:\s+(\d+)/;
  return (Number(field.exec(read(`${pid}/status`))?.[1]) * 1024) / 1e6;
}
