/** A map of the repository in about 600 tokens. A greater budget lengthens every list. */

import { basename } from 'node:path';
import {
  type Answer,
  communityJson,
  communityService,
  type GraphSymbol,
  gapsNote,
  graphAge,
  type Labels,
  lagNote,
  line,
  section,
  type ToolContext,
} from 'spangraph/tool';
import { applicationFields } from './application.js';
import { foldersOf, languagesOf, linesOf, roundly, type Share } from './census.js';
import { surpriseJson } from './findings.js';
import { Survey } from './survey.js';

/** The budget at which the lists have their plain lengths. */
const PLAIN_BUDGET = 900;
const KEY_NAMES_LENGTH = 44;

function shares(title: string, all: readonly Share[], limit: number, amount: (share: Share) => string) {
  const cut = all.length > limit ? ` (${limit} of ${all.length})` : '';
  return section(all.slice(0, limit), (share) => `${share.name} ${amount(share)}`, {
    title: title + cut,
    isInline: true,
  });
}

const placed = ({ isFile, qualifiedName, path, line }: GraphSymbol): string =>
  isFile ? path : `${qualifiedName} ${path}:${line}`;

function subsystems(survey: Survey, limit: number) {
  const { graph, communities } = survey;
  // Order by the size of their code without tests, or a few heavily tested functions would look like a subsystem.
  const shown = communities.list
    .toSorted((a, b) => b.codeSize - a.codeSize)
    .slice(0, limit)
    .sort((a, b) => a.id - b.id);
  const render = ({ id, name, size, keyMembers }: (typeof shown)[number], labels: Labels): string => {
    const names = survey.symbols(keyMembers, 3).map(labels.name);
    const fitting = names.filter((_, at) => at === 0 || names.slice(0, at + 1).join().length <= KEY_NAMES_LENGTH);
    return `${id} ${name} (${roundly(size)})  ${fitting.join(', ')}`;
  };
  return section(shown, render, {
    title: 'subsystems',
    json: (community) => communityJson(graph, community),
    total: communities.list.length,
    more: 'see communities',
    weight: 2.5,
  });
}

export async function overviewOf({ project, graph, budget, useIfPresent }: ToolContext): Promise<Answer> {
  const survey = await Survey.of(project, graph);
  const { shape } = survey;
  const length = (plain: number): number => Math.max(plain, Math.floor((plain * budget) / PLAIN_BUDGET));
  const files = graph.files();
  const size = {
    files: files.length,
    test_files: files.filter(({ isTest }) => isTest).length,
    generated_files: files.filter(({ isGenerated }) => isGenerated).length,
    lines: linesOf(files),
    symbols: graph.nodeCount() - files.length,
    edges: survey.edgeCount,
    routes: new Map(shape.kinds).get('route') ?? 0,
  };
  const apart = [
    ...(size.test_files > 0 ? [`${size.test_files} of tests`] : []),
    ...(size.generated_files > 0 ? [`${size.generated_files} generated`] : []),
  ];
  const counts = [
    `${size.files} files${apart.length > 0 ? ` (${apart.join(', ')})` : ''}`,
    ...(['lines', 'symbols', 'edges'] as const).flatMap((noun) =>
      size[noun] > 0 ? `${roundly(size[noun])} ${noun}` : [],
    ),
  ];
  const inline = (title: string) => ({ title, isInline: true });
  const next =
    files.length === 0
      ? 'nothing is indexed: check .gitignore, .spangraphignore, and include and exclude in the config'
      : 'next: explore a question · skeleton of a folder, file or subsystem number · callers or impact of a symbol';
  return {
    warnings: section(project.configuration.warnings, (warning) => `warning: ${warning}`, { weight: 4 }),
    size: line(`${basename(project.root)}: ${counts.join(', ')}`, size),
    subsystems: subsystems(survey, length(8)),
    no_subsystems: line(
      (await useIfPresent(communityService))
        ? ''
        : 'subsystems are unknown, as no plugin provides the communities service',
    ),
    ...applicationFields(graph, shape.landmarks, length(6)),
    languages: shares('lines by language', languagesOf(files), length(4), ({ lines }) => roundly(lines)),
    entry_points: section(survey.symbols(shape.entryPoints, length(3)), placed, inline('entry points')),
    public_api: section(survey.publicApi(length(8)), (symbol, labels) => labels.name(symbol), inline('public API')),
    key_symbols: section(await survey.keySymbols(length(6)), placed, { ...inline('key symbols'), weight: 1.5 }),
    folders: shares('files by folder', foldersOf(files), length(8), (share) => String(share.files)),
    surprises: section(
      survey.surprises(length(2)),
      ({ site, reasons }, labels) =>
        `${site.file.path}:${site.line} ${site.relation} ${labels.name(site.target)}: ${reasons[0]}`,
      { title: 'surprises', json: surpriseJson },
    ),
    gaps: line(gapsNote(graph)),
    age: line(`graph: ${[graphAge(graph), lagNote(graph, shape.revision)].filter(Boolean).join('; the map was ')}`),
    next_steps: line(next),
  };
}
