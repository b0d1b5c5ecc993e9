/** By its string key, the value of each binding in the container. */
export const BINDINGS = 'laravel:bindings';
/** Declared in a facade, as the object that it stands for. */
export const ROOT = '<facade root>';
