import { errorCode, messageOf } from '../../core/util/errors.js';

/** `fetch` says only "fetch failed", and keeps the reason in its cause. */
export function reasonOf(error: unknown): string {
  const cause = error instanceof Error ? error.cause : undefined;
  return errorCode(cause) || messageOf(cause ?? error);
}
