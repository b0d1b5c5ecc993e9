/** Every number that ranking rests on. `benchmarks/retrieval` switches each signal off to show what it is worth. */
export const WEIGHTS = {
  /** How soon more mentions stop counting, and how much length is held against a text: BM25's k1 and b. */
  saturation: 1.2,
  lengthPenalty: 0.5,

  /** A symbol's own text. */
  text: 1,
  /** A term in its name or the start of its doc, or in its type's name, counts as this many mentions. */
  heading: 2,
  owner: 1,
  /** A term in its name, by how much of the name the query covers. */
  name: 0.5,
  /** The same for a test, whose name is a sentence and would outdo that of what it tests. */
  testName: 0.25,
  /** The query spells its name as code does. */
  exactName: 0.7,
  /** A term in its stored summary. */
  notes: 1,
  /** The text of its whole file. */
  file: 0.8,
  /** A term in the file's name; one in its folders counts half. */
  path: 1.2,
  /** The power of its length that multiplies a score: more is decided in a long function than in a short one. */
  size: 0.07,

  /** A word by the part of a pasted issue that it stands in. A question is all prose. */
  title: 3,
  prose: 1,
  code: 0.6,
  boilerplate: 0,
  /** What a word gains, by the logarithm of the number of lines that repeat it. */
  repetition: 0.7,
  /** A word that is quoted or spelled as code. */
  quoted: 1.5,
  /** The parts of an identifier in the query, against the whole. */
  identifierPart: 0.5,
  /** Two words of the query that code writes as one. */
  joinedWords: 0.4,
  /** Another word for the same act, such as `destroy` for "delete". It helps questions, and not issues or commit subjects. */
  kindred: 0,

  /** What a symbol gains, as a share of its score, if the query holds its file's path. */
  namedFile: 0.3,
  /** What it gains, as a share of the best score, if it is the innermost frame of a stack trace. */
  frame: 0.5,
  /** The same if it holds whole phrases of a long text. */
  phrase: 0,
  /** How far up to the best match a function moves that only this match calls, in the same file. */
  helper: 0,
  /** What a function gains, as a share of its score, if a long text names its type. */
  member: 0,

  /** Factors for what is seldom the answer, unless the query asks for it. */
  test: 0.7,
  example: 0.6,
  /** Documents and data. Prose shares more words with a question than the code that it is about does. */
  document: 0.45,
  changelog: 0.1,
  /** On top of that, unless it still has this share of the best code's score. */
  behindCode: 0.3,
  nearCode: 0.85,
  foreign: 0.5,
  /** A file that only declares the types of code that stands elsewhere. */
  declarations: 0.6,
  /** Fields, constants and a file's loose text. */
  minorKind: 0.65,
  /** Each further result from one file. */
  sameFile: 0.95,

  /** A semantic backend's ranking, against that of the text search, and how flat both are taken to be. */
  meaning: 0.35,
  fusionOffset: 2,
};

export type Weights = typeof WEIGHTS;

/** For a question whose answer is about one place in the code, rather than a list of places. */
export const FOCUSED: Partial<Weights> = { test: 0.5, testName: 0, kindred: 0.85 };

/** For a pasted issue. Its examples read like tests and its sentences like documents, but it is about the source. */
export const LONG_TEXT: Partial<Weights> = {
  test: 0.3,
  example: 0.4,
  document: 0.3,
  name: 0.3,
  path: 1,
  lengthPenalty: 0.65,
  quoted: 2.2,
  identifierPart: 0.7,
  phrase: 0.3,
  frame: 0.9,
  helper: 0.3,
  member: 0.15,
  sameFile: 0.97,
};
