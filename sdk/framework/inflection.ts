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
