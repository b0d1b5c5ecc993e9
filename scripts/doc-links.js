// Finds the links in the docs that lead nowhere, in the repository or in the published package.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { posix } from 'node:path';
import MarkdownIt from 'markdown-it';

const markdown = new MarkdownIt({ html: true });
const tokensOf = (page) => markdown.parse(readFileSync(page, 'utf8'), {});

function linksOf(page) {
  return tokensOf(page)
    .flatMap(({ children }) => children ?? [])
    .flatMap((token) => token.attrGet('href') ?? token.attrGet('src') ?? [])
    .filter((link) => !URL.canParse(link));
}

/** The anchor of each heading, as GitHub and npm spell it. */
function anchorsOf(page) {
  return tokensOf(page)
    .filter((_, at, tokens) => tokens[at - 1]?.type === 'heading_open')
    .map(({ content }) => content.toLowerCase().replace(/[^\p{L}\p{N} _-]/gu, ''))
    .map((heading) => heading.replaceAll(' ', '-'));
}

/** One line for each link that is dead, and for each page that nothing links to. Paths start at the working folder. */
export function linkProblems() {
  const shipped = ['README.md', 'LICENSE', ...JSON.parse(readFileSync('package.json', 'utf8')).files];
  const isShipped = (path) => shipped.some((entry) => path === entry || path.startsWith(`${entry}/`));
  const docs = readdirSync('docs', { recursive: true })
    .filter((path) => path.endsWith('.md'))
    .map((path) => `docs/${path.replaceAll('\\', '/')}`);
  const unlinked = new Set(docs);
  const problems = [];
  for (const page of ['README.md', 'CONTRIBUTING.md', ...docs]) {
    for (const link of linksOf(page)) {
      const [path, anchor] = decodeURI(link).split('#');
      const target = path ? posix.join(posix.dirname(page), path) : page;
      const report = (problem) => problems.push(`${page} links to ${link}, ${problem}`);
      if (target !== page) unlinked.delete(target);
      if (!existsSync(target)) report('which does not exist');
      else if (isShipped(page) && !isShipped(target)) report('which the package does not ship');
      else if (anchor && !anchorsOf(target).includes(anchor)) report('which has no such heading');
    }
  }
  return [...problems, ...[...unlinked].map((page) => `no page links to ${page}`)];
}
