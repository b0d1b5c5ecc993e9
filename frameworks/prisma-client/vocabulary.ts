/** The models, composite types and enums of every schema. */
export const MODELS = 'prisma:models';
/** The operation (value): a row of the model behind a delegate, a row or a list of rows. */
export const ROW = 'prisma.row';
