import { readdirSync } from 'node:fs';
import { dirname } from 'node:path';
import { chromium } from '@playwright/test';
import { afterAll, expect, test } from 'vitest';
import { chromiumOptions, createProject } from './project.js';

const project = createProject();
afterAll(project.remove);

/** Decodes a film in a browser, and gives its size and, for every 100 ms, how many pixels of each kind each box has. */
async function decode(bytes, boxes) {
  const browser = await chromium.launch(chromiumOptions());
  try {
    return await (await browser.newPage()).evaluate(
      async ([base64, boxes]) => {
        const data = Uint8Array.from(atob(base64), (char) => char.charCodeAt(0));
        const video = Object.assign(document.createElement('video'), { src: URL.createObjectURL(new Blob([data])) });
        const event = (name) =>
          new Promise((resolve, reject) => Object.assign(video, { [`on${name}`]: resolve, onerror: reject }));
        // Neither `loadeddata` nor `seeked` says that the browser holds a picture.
        await Promise.all([event('loadeddata'), new Promise((resolve) => video.requestVideoFrameCallback(resolve))]);
        const { videoWidth: width, videoHeight: height } = video;
        const canvas = new OffscreenCanvas(width, height).getContext('2d');
        const count = (box) => {
          const { data } = canvas.getImageData(box.x, box.y, box.width, box.height);
          const kinds = { light: 0, red: 0, blue: 0, all: data.length / 4 };
          for (let at = 0; at < data.length; at += 4) {
            if (data[at + 1] > 150) kinds.light++;
            if (data[at] > 200 && data[at + 1] < 110) kinds.red++;
            if (data[at + 2] > 180 && data[at] < 80) kinds.blue++;
          }
          return kinds;
        };
        const moments = [];
        for (let time = 0.01; time < video.duration; time += 0.1) {
          video.currentTime = time;
          await event('seeked');
          if (video.readyState < video.HAVE_CURRENT_DATA) await event('canplay');
          canvas.drawImage(await createImageBitmap(video), 0, 0);
          moments.push(boxes.map(count));
        }
        return { width, height, moments };
      },
      [bytes.toString('base64'), boxes],
    );
  } finally {
    await browser.close();
  }
}

test('a film shows the app changing, a click, and a secret painted over', async () => {
  const run = await project.playwright(['test', 'film.spec', '-g', 'changes'], { config: { use: { video: 'on' } } });
  const result = run.result('changes');
  expect(result.annotations, run.stdout).toEqual([]);
  const { window, boxes } = JSON.parse(result.text('places'));
  const inFilm = (box) => ({ ...box, x: box.x - window.x, y: box.y - window.y });
  const { width, moments } = await decode(result.bytes('video'), boxes.map(inFilm));

  expect(width - window.w).toBe(window.w % 2);
  const [token, spot] = moments.at(-1);
  expect([token.light, spot.light > spot.all / 2]).toEqual([0, true]);
  expect([moments[0], moments.at(-1)].map(([, , swatch]) => swatch.blue > 50)).toEqual([false, true]);
  const rings = moments.map(([, { red }]) => red > 50);
  expect([rings[0], rings.includes(true), rings.at(-1)]).toEqual([false, true, false]);
  const left = readdirSync(dirname(result.path('video')), { withFileTypes: true });
  expect(left.filter((entry) => entry.isDirectory() && entry.name !== 'attachments')).toEqual([]);
});

test('each mode keeps the films that Playwright would, and a failure has its tree as error context', async () => {
  const size = { width: 200, height: 300 };
  const modes = {
    off: [false, false],
    'retain-on-failure': [true, false],
    'on-first-retry': [false, true],
    'retain-on-failure-and-retries': [true, true],
  };
  const projects = Object.keys(modes).map((mode) => ({
    name: mode,
    use: { video: { mode, size }, trace: 'retain-on-failure' },
    testMatch: 'film.spec.ts',
  }));
  const config = { retries: 1, projects };
  const run = await project.playwright(['test', '-g', 'in an action|off .*in an assertion'], { config });
  const attempts = (mode) => run.results('fails in an action', mode);
  for (const [mode, kept] of Object.entries(modes)) {
    expect([mode, attempts(mode).map(({ names }) => names.includes('video'))]).toEqual([mode, kept]);
    expect(attempts(mode).map(({ names }) => names.includes('trace'))).toEqual([true, false]);
  }
  expect(await decode(attempts('on-first-retry')[1].bytes('video'), [])).toMatchObject(size);

  const contexts = [attempts('off')[0], run.results('fails in an assertion', 'off')[0]];
  const trees = contexts.map((result) => /```yaml\n(.*?)```/s.exec(result.text('error-context'))?.[1]);
  for (const tree of trees) expect(tree).toContain('- checkbox "Spot"');
  expect(trees[0]).toContain('"Token": •••');
});
