/** The filters, and the tags and global functions, that Python code registers. */
export const FILTERS = 'jinja:filters';
export const TAGS = 'jinja:tags';

export function macroScope(template: string): string {
  return `jinja:macros:${template}`;
}

export function templateNameOf(path: string): string {
  return path.replace(/^(.*?\/)?(templates|jinja2)\//, '');
}
