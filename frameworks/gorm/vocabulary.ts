/** The operation (chain, value): the struct behind a value, a pointer or a slice, if the chain is GORM's. */
export const MODEL = 'gorm.model';
