/** A real Chromium on the viewer's page. */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { chromium, type Page } from 'playwright-core';
import { expect } from 'vitest';
import { CLI, env } from './support.js';

const executablePath = (process.env.PATH ?? '')
  .split(delimiter)
  .flatMap((folder) => ['chromium', 'chromium-browser', 'google-chrome'].map((name) => join(folder, name)))
  .find(existsSync);

export const lacksChromium = !executablePath && process.env.CI !== 'true';

export function launchChromium() {
  expect(executablePath, 'install chromium').toBeDefined();
  const quiet = ['gpu', 'quic', 'background-networking', 'component-update', 'sync'].map((name) => `--disable-${name}`);
  return chromium.launch({ executablePath, args: ['--no-first-run', ...quiet] });
}

/** Starts a command that serves on a free port, and gives the origin that it prints. */
export async function serving(args, extraEnv = {}) {
  const server = spawn(process.execPath, [CLI, ...args, '--port', '0'], { env: { ...env, ...extraEnv } });
  const origin = await new Promise<string>((resolve) => {
    for (const stream of [server.stdout, server.stderr]) {
      stream.on('data', (chunk) => {
        const [found] = /http:\/\/[\d.]+:\d+/.exec(String(chunk)) ?? [];
        if (found) resolve(found);
      });
    }
  });
  const stop = () => {
    server.kill();
    return once(server, 'exit');
  };
  return { url: `${origin}/graph`, stop };
}

export function driverOf(page: Page) {
  const settled = () => page.waitForSelector('body[aria-busy=false]');

  /** What cytoscape holds, read from its container. */
  async function drawn() {
    await settled();
    return page.evaluate(() => {
      const { cy } = document.getElementById('canvas')._cyreg;
      const nodes = cy.nodes().map((node) => ({
        ...node.data('node'),
        ...node.renderedPosition(),
        place: node.position(),
        fill: node.style('background-color'),
      }));
      const dashed = cy
        .edges('.history')
        .map((edge) => [edge.source().id(), edge.target().id(), edge.style('line-style')]);
      const labelHeight = cy.nodes()[0]?.numericStyle('font-size') * cy.zoom();
      return { nodes, ids: nodes.map(({ id }) => id), dashed, labelHeight };
    });
  }

  async function press(...keys) {
    for (const key of keys) await page.keyboard.press(key).then(settled);
  }

  async function type(text) {
    await press('/');
    await page.keyboard.insertText(text);
    await page.waitForSelector('#results .row');
  }

  return {
    settled,
    drawn,
    press,
    type,
    state: () => Object.fromEntries(new URLSearchParams(new URL(page.url()).hash.slice(1))),
    click: (selector) => page.click(selector).then(settled),
    searchFor: (text) => type(text).then(() => press('Enter')),
    async doubleClick(label) {
      const { x, y } = (await drawn()).nodes.find((node) => node.label === label);
      await page.dblclick('#canvas', { position: { x, y } });
      await page.waitForFunction((text) => document.querySelector('#trail > :last-child').textContent === text, label);
    },
  };
}
