/** The `package_apis` tool. */

import { groupBy, nearWords } from 'spangraph/plugin';
import { type Answer, type Graph, isInPackage, line, section } from 'spangraph/tool';
import { type Api, type Package, packagesOf } from './usage.js';

const BOUND = line('a lower bound: a use through a value of unknown type, or by reflection, does not show');
const NAMES_IN_SUMMARY = 4;
/** With more names than this, each shows only its first sites. */
const FEW_NAMES = 5;

const counted = (count: number, noun: string) => `${count} ${noun}${count === 1 ? '' : 's'}`;

function summary(all: readonly Package[]): Answer {
  const json = ({ name, uses, files, apis }: Package) => ({
    package: name,
    uses,
    files,
    names: apis.length,
    most_used: apis.slice(0, NAMES_IN_SUMMARY).map(({ path, sites }) => ({ name: path, count: sites.length })),
  });
  const render = ({ name, uses, files, apis }: Package) => {
    const short = (path: string) => (isInPackage(path, name) && path.slice(name.length).replace(/^\W+/, '')) || path;
    const names = apis.slice(0, NAMES_IN_SUMMARY).map(({ path, sites }) => `${short(path)} ${sites.length}`);
    if (apis.length > names.length) names.push(`+${apis.length - names.length} names`);
    return `${name}  ${counted(uses, 'use')} in ${counted(files, 'file')}: ${names.join(' · ')}`;
  };
  return {
    packages: section(
      all.filter(({ isStandard }) => !isStandard),
      render,
      {
        title: 'packages (name one for its qualified names and sites)',
        noun: 'packages',
        empty: 'no external package is used',
        weight: 5,
        json,
      },
    ),
    standard_library: section(
      all.filter(({ isStandard }) => isStandard),
      ({ name, uses }) => `${name} ${uses}`,
      {
        title: 'standard library',
        isInline: true,
        json,
      },
    ),
    note: BOUND,
  };
}

/** Installers and imports spell one package differently, as with `pydantic-settings`. */
const plain = (name: string) => name.toLowerCase().replaceAll('-', '_');

function details(all: readonly Package[], asked: string): Answer {
  const isNamed = ({ name }: Package) => plain(name) === plain(asked);
  const isBelow = (one: Package) => one.apis.filter(({ path }) => isInPackage(path, asked));
  const exact = all.filter(isNamed);
  const byName = exact.length > 0 ? exact : all.filter(({ name }) => name.split(/[/.]/).includes(asked));
  const found = all.flatMap((one) => (byName.includes(one) ? one.apis : isBelow(one)).map((api) => ({ ...api, one })));
  found.sort((a, b) => b.sites.length - a.sites.length);
  const shown = found.length > FEW_NAMES ? 4 : 40;
  const render = ({ path, sites }: Api) => {
    const places = [...groupBy(sites.slice(0, shown), ({ file }) => file)].map(
      ([file, own]) => `${file}:${own.map((site) => site.line)}`,
    );
    if (sites.length > shown) places.push(`+${sites.length - shown}`);
    return `${path}  ${sites.length}  ${places.join(' · ')}`;
  };
  // Sites of one name are listed one by one, so that the budget cuts them and a larger one shows them all.
  const only = found.find(({ path }) => path === asked && !isNamed(found[0]?.one as Package));
  const [near] = nearWords(
    asked,
    all.map(({ name }) => name),
  );
  const owners = [...new Set(found.map(({ one }) => `${one.name}${one.isStandard ? ' (standard library)' : ''}`))];
  return {
    package: asked,
    apis: section(found, (api) => (api === only ? `${api.path}  ${api.sites.length}` : render(api)), {
      title: `${owners.slice(0, 5).join(', ')}: ${counted(found.length, 'name')} (name one for all its sites)`,
      noun: 'names',
      empty: `nothing of ${asked} is used${near ? `; did you mean ${near}?` : '; leave out package to list those that are'}`,
      json: ({ path, sites, one }) => ({
        name: path,
        package: one.name,
        standard: one.isStandard,
        count: sites.length,
        sites: sites.slice(0, shown).map(({ file, line }) => ({ file, line })),
      }),
    }),
    ...(only && {
      sites: section(only.sites, (site) => String(site.line), {
        title: `sites of ${asked}`,
        group: ({ file }) => file,
        json: ({ file, line }) => ({ file, line }),
      }),
    }),
    note: BOUND,
  };
}

export function packageApis(graph: Graph, asked: string | undefined): Answer {
  const all = packagesOf(graph);
  return asked?.trim() ? details(all, asked.trim()) : summary(all);
}
