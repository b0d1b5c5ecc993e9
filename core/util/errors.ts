/** This matches messages as well as codes, since an error from a worker or from git has lost its code. */
const SHORTAGE =
  /\b(EMFILE|ENFILE|ENOMEM|EAGAIN|SQLITE_NOMEM)\b|out of memory|allocation failed|(cannot|could not) allocate|too many open files/i;

/** A failure that the user can act on. Its message is one line with the cause and the fix; no stack is shown. */
export class UserError extends Error {
  constructor(
    message: string,
    /** Extra fields for the JSON form of the error. */
    readonly details: Record<string, unknown> = {},
  ) {
    super(message);
  }
}

/** A wrong flag, argument or setting. The command exits with 2. */
export class UsageError extends UserError {}

/** Thrown by a host to end a call that it will run again. It is no failure, and passes through to that host. */
export class Interruption extends Error {}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Whether the machine was short of something, so that the same work may succeed later. Never store such a failure. */
export function isShortage(error: unknown): boolean {
  return SHORTAGE.test(`${errorCode(error)} ${messageOf(error)}`);
}

export function errorCode(error: unknown): string {
  return typeof error === 'object' && error !== null && 'code' in error ? String(error.code) : '';
}
