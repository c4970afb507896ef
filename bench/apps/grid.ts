import { join } from 'node:path';
import type { AppOptions } from 'sashwright';
import { compile } from '../../tests/apps/swing/compile.cjs';

export function grid(toolkit: 'gtk3' | 'qt' | 'swing', rows: number): AppOptions {
  if (toolkit === 'swing')
    return { command: 'java', args: ['-cp', compile(join(__dirname, 'Grid.java'), 11), 'Grid', String(rows)] };
  return { command: '/usr/bin/python3', args: [join(__dirname, 'grid.py'), toolkit, String(rows)] };
}
