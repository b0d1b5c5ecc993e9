const SECRET_VALUE =
  /((?:password|passwd|secret|token|(?:api|access|private|secret)[_-]?key)["']?[ \t]*[:=][ \t]*)[^\n,]+|(:\/\/[^\s:/@]{0,80}:)[^\s@/]{1,200}(?=@)/gi;

/** Config text without the values of passwords, tokens and keys. Its lines stay in place. */
export function withoutSecrets(text: string): string {
  return text.replace(SECRET_VALUE, '$1$2…');
}
