/** Each model that `define` or `init` makes, by the name that `sequelize.models` has it under. */
export const MODELS = 'sequelize:models';
/** The operation (value): a row of the model behind a model, a row or a list of rows. */
export const ROW = 'sequelize.row';
