/** The operation (value): a row of the model behind a statement, a query or a relationship. */
export const ROW = 'sqlalchemy.row';
