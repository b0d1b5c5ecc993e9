/** The regular English forms, which conventions derive names by. */
export function singular(name: string): string {
  if (name === 'people') return 'person';
  return name
    .replace(/ies$/, 'y')
    .replace(/(ss|us|[cs]h|x)es$/, '$1')
    .replace(/([^su])s$/, '$1');
}

export function plural(name: string): string {
  if (/[^su]s$/.test(name)) return name;
  return /(s|x|[cs]h)$/.test(name) ? `${name}es` : `${name.replace(/([^aeiou])y$/, '$1ie')}s`;
}

export function snakeCase(name: string): string {
  return name.replace(/(?<=[a-z\d])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])/g, '_').toLowerCase();
}

export function pascalCase(name: string): string {
  return name.replace(/(?:^|[-_]+)(.)/g, (_, letter: string) => letter.toUpperCase());
}

export function camelCase(name: string): string {
  return pascalCase(name).replace(/^./, (letter) => letter.toLowerCase());
}
