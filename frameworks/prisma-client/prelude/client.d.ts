// The shape of Prisma's generated client. The policy gives it a delegate for each model of the schema.
declare module '@prisma/client' {
  class PrismaClient {
    $extends(extension: unknown): this;
    $transaction<R>(run: (client: PrismaClient) => R, options?: unknown): R;
  }
  interface Delegate<M> {
    findUnique(...args: unknown[]): Promise<M>;
    findUniqueOrThrow(...args: unknown[]): Promise<M>;
    findFirst(...args: unknown[]): Promise<M>;
    findFirstOrThrow(...args: unknown[]): Promise<M>;
    create(...args: unknown[]): Promise<M>;
    update(...args: unknown[]): Promise<M>;
    upsert(...args: unknown[]): Promise<M>;
    delete(...args: unknown[]): Promise<M>;
    findMany(...args: unknown[]): Promise<M[]>;
    createManyAndReturn(...args: unknown[]): Promise<M[]>;
    updateManyAndReturn(...args: unknown[]): Promise<M[]>;
    groupBy(...args: unknown[]): Promise<M[]>;
  }
}
