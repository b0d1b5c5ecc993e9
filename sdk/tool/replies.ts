/** Reads what a model wrote. Models wrap JSON in fences, prose and thoughts, and get its shape wrong. */

export function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** The JSON object in a reply, if it has one. */
export function objectIn(reply: string): Record<string, unknown> | undefined {
  const answer = reply.split('</think>').at(-1) ?? '';
  for (const text of [answer, answer.split('```')[1] ?? '']) {
    try {
      return JSON.parse(text.slice(text.indexOf('{'), text.lastIndexOf('}') + 1));
    } catch {
      // Braces in the prose around it: try the fenced block.
    }
  }
  return undefined;
}

/** One line of at most `limit` characters, or '' for what is not text. */
export function oneLine(value: unknown, limit: number): string {
  if (typeof value !== 'string') return '';
  const text = value.replace(/[\s\p{Cc}]+/gu, ' ').trim();
  return text.length > limit ? `${text.slice(0, limit - 1).replace(/[\ud800-\udbff]$/, '')}…` : text;
}
