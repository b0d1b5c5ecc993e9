/** Numbered lines of source. */
import { element } from './dom.js';

export interface NumberedLine {
  readonly line: number;
  readonly text: string;
}

export function sourceBox(lines: readonly NumberedLine[], marked: readonly number[] = []): HTMLPreElement {
  const indents = lines.filter(({ text }) => text).map(({ text }) => text.length - text.trimStart().length);
  const indent = indents.reduce((least, one) => Math.min(least, one), Number.POSITIVE_INFINITY);
  const box = element('pre', '');
  for (const { line, text } of lines) {
    const row = element(marked.includes(line) ? 'mark' : 'span', '', `${text.slice(indent)}\n`);
    row.dataset.line = String(line);
    box.append(row);
  }
  // With the focus, the arrow keys scroll it.
  box.tabIndex = 0;
  return box;
}

/** Scrolls a box that is in the page to its first marked line. */
export function revealMark(box: HTMLElement): void {
  const row = box.querySelector<HTMLElement>('mark');
  if (row) box.scrollTop = row.offsetTop - box.clientHeight / 3;
}
