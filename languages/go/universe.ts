/** Go's predeclared names. */
import type { Expr } from 'spangraph/language';
import { builtin } from './vocabulary.js';

export const ANY = builtin('any');
export const BOOL = builtin('bool');
export const INT = builtin('int');
export const STRING = builtin('string');

const OTHER_TYPES = `error comparable int8 int16 int32 int64 uint uint8 uint16 uint32 uint64 uintptr
  float32 float64 complex64 complex128`;

export const PREDECLARED_TYPES: ReadonlyMap<string, Expr> = new Map([
  ...[ANY, BOOL, INT, STRING].map((type) => [type.name, type] as const),
  ...OTHER_TYPES.split(/\s+/).map((name) => [name, builtin(name)] as const),
  ['byte', builtin('uint8')],
  ['rune', builtin('int32')],
]);

/** So frequent, and so seldom redefined, that they are looked for only in the file that uses them. */
export const FIXED_FUNCTIONS: ReadonlySet<string> = new Set(['len', 'cap', 'append', 'make', 'new', 'panic']);

/** Packages do define their own, above all those older than the builtin. */
export const REDEFINABLE_FUNCTIONS: ReadonlySet<string> = new Set(
  'min max clear copy close delete print println recover real imag complex'.split(' '),
);

/** Methods that the standard library calls through its own interfaces, so that no call shows in a repository. */
export const STANDARD_METHODS: ReadonlySet<string> = new Set(
  `String GoString Format Error Unwrap Is As Timeout Temporary ServeHTTP RoundTrip Read Write Close Seek ReadAt WriteAt
  ReadFrom WriteTo WriteString WriteHeader Flush Hijack Len Less Swap Push Pop Scan Value LogValue MarshalJSON
  UnmarshalJSON MarshalText UnmarshalText MarshalBinary UnmarshalBinary MarshalXML UnmarshalXML MarshalYAML
  UnmarshalYAML GobEncode GobDecode`.split(/\s+/),
);
