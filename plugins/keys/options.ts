/** The rules by which a project's config describes a bus of its own. */
import type { z } from 'zod';

export function optionsSchema(zod: typeof z) {
  const name = zod.string().regex(/\w$/, 'must end with a name');
  const argument = zod.union([zod.int(), zod.string()]);
  const bus = zod.string().optional();
  const call = { call: name, argument: argument.default(0), field: zod.string().optional(), bus };
  return zod.strictObject({
    sends: zod.array(zod.strictObject(call)).optional(),
    receives: zod
      .array(
        zod.union([
          zod.strictObject({ ...call, handler: argument.default(-1) }),
          zod.strictObject({ list: name, method: zod.string(), bus }),
        ]),
      )
      .optional(),
  });
}

export type Options = z.infer<ReturnType<typeof optionsSchema>>;
