/** Every number that the choice of steps and lines rests on. Worths and odds run from 0 to 1. */
export const TUNING = {
  /** How many of the search's best matches may start a chain. */
  matches: 30,
  /** A name or a path that holds the question's words, against the best match. */
  nameRel: 0.7,
  /** A file or a type, against a function that matches as well. */
  whole: 0.8,
  /** What a match gains if its chain holds other matches, covers the question, and has an effect. */
  company: 0.6,
  coverage: 0.6,
  acts: 0.25,
  /** How fast a match's worth falls with its score, but for a pasted issue. */
  seedPower: 2,
  /** Each further frame of a stack trace. */
  frame: 0.9,
  /** A match of words, beside something that the question names outright. */
  besideExact: 0.5,
  /** A match after the first, and one in a language that no step is in yet. */
  otherSeed: 0.75,
  otherLanguage: 0.9,

  /** What is kept over one link of the first chain, and of later ones. */
  hop: 0.97,
  laterHop: 0.85,
  /** A step of less worth is left out, and so is a line. */
  minStep: 0.3,
  minLine: 0.17,
  /** The budget's tokens for each step. */
  stepTokens: 170,

  /** The pull of a callee: at least, by its match, if it is the only one, by a like name, and by its effect. */
  downBase: 0.25,
  downRel: 0.6,
  only: 0.3,
  namesake: 0.3,
  effect: 0.4,
  /** What an effect loses with each call that it lies deeper. */
  effectDecay: 0.9,
  /** The words on the calling line, against the callee's own. */
  siteWords: 0.8,
  /** The pull of a route, an event or a job. */
  junction: 1.1,
  /** What a callee loses, by the logarithm of its users. */
  hub: 0.12,
  /** A callee other than the likeliest, and the power by which many of them count for less still. */
  branch: 0.85,
  wide: 0.25,
  /** Of alternatives: how many may all be shown by chance, the power of their fit, and one other than the best. */
  fewChoices: 2,
  alt: 2,
  otherChoice: 0.8,
  /** The odds at which a chain goes on, when matches are compared by their chains. */
  minTurn: 0.6,
  /** What a caller calls besides, and what the subject of a question about its users calls. */
  sideways: 0.65,
  belowSubject: 0.65,

  /** The pull of a caller: at least, by its match, and if it is the only one. */
  upBase: 0.2,
  upRel: 0.6,
  upOnly: 0.3,
  /** The same for the only client of a route, or sender of an event. */
  onlySender: 0.7,
  otherCaller: 0.8,
  /** With more overrides than this, a method's callers count for less to each. */
  fewOverrides: 4,
  /** The least odds of a named symbol's user, and of any caller if the question looks up. The power is of their number. */
  user: 0.95,
  origin: 0.95,
  manyOrigins: 0.1,
  /** What leads to a user of a named function, and of a named value. */
  pastUser: 0.75,
  pastValue: 0.5,
  /** The clients of a route, if the question looks up and so has found what it asked for. */
  pastEntry: 0.6,
  /** A use of an inherited member through another type than the one that was named. */
  otherHeir: 0.6,
  /** A link whose receiver is unknown, one that only names its target, and one from generated code. */
  possible: 0.75,
  reference: 0.85,
  generated: 0.4,

  /** A line of a step, against the step itself. */
  lineBid: 0.8,
  /** How many of the sites of one link are shown. */
  sites: 3,
  /** What any line is worth, over the root of its body's length: as a rule, and in a named symbol. */
  lineBase: 0.6,
  namedBase: 1.8,
  /** What it gains by the question's words, by a call, by that call's odds, by reading a table, and by deciding. */
  lineTerms: 1,
  lineCall: 0.1,
  lineTurn: 0.5,
  lineRead: 0.3,
  lineGuard: 0.15,
  /** The powers by which a word, and a line's opening, count for less if the body repeats them. */
  spread: 0.3,
  routine: 0.4,
  /** Factors for comments and signatures, for a nested symbol's lines, and for those of a type and of a mere user. */
  comment: 0.5,
  nested: 0.5,
  wholeLines: 0.5,
  userLines: 0.2,
  /** The condition around a line that is shown. */
  condition: 0.6,
  /** What each further line of a statement keeps, and how many do. */
  spill: 0.65,
  spillLines: 3,

  /** An unlinked line with a name that the question gives, with one that it describes, and each further line. */
  givenMention: 0.85,
  mention: 0.6,
  laterMention: 0.96,
  /** How many described names are sought, their least score, and the powers of their fit and of their holder's worth. */
  names: 2,
  minName: 0.3,
  nameFit: 1,
  nameSeed: 0.5,

  /** A pasted issue gets fewer, fuller steps, since its fix may go anywhere in them. These stand in for those above. */
  longSteps: 300,
  longGrow: 0.7,
  longBase: 2.5,
  /** A frame or a message in it, against the best match. */
  longPointed: 0.6,
};
