/** Every number that the choice of steps and lines rests on. Worths and odds run from 0 to 1. */
export const TUNING = {
  /** How many of the search's best matches may start a chain. */
  matches: 20,
  /** The relevance of a symbol whose name or path holds the question's words, where the best match has 1. */
  nameRel: 0.7,
  /** A factor for a match that is a file or a type rather than a function. */
  whole: 0.8,
  /** What a match gains if its chain holds other matches. */
  company: 0.6,
  /** What a match gains if the names along its chain cover the question. */
  coverage: 0.6,
  /** What a match gains if its chain has an entry point or an effect. */
  acts: 0.25,
  /** The least worth of a match that holds two neighbouring words of the question as few others do. */
  phrase: 0.75,
  /** How fast a match's worth falls with its score. */
  seedPower: 2,
  /** The factor for each further frame of a stack trace. */
  frame: 0.9,
  /** A factor for matches of words, when the question also names something directly. */
  besideExact: 0.35,
  /** A factor for each match after the first. */
  otherSeed: 0.85,
  /** Replaces `otherSeed` for a match in a language that no step is in yet. */
  otherLanguage: 0.9,

  /** The share of its worth that the first chain keeps over one link. */
  hop: 0.97,
  /** The same for later chains. */
  laterHop: 0.85,
  /** A step of less worth is left out. */
  minStep: 0.15,
  /** A line of less worth is left out. */
  minLine: 0.17,
  /** The answer has at most one step for this many tokens of its budget. */
  stepTokens: 150,
  /** How much of a step one counts as that only passes the flow on, as a route or a short function does. */
  thinStep: 0.5,

  /** The odds of a callee start from this. The next four are added to it. */
  downBase: 0.25,
  /** Times the callee's relevance to the question. */
  downRel: 0.6,
  /** Divided by the number of callees, so an only callee gets all of it. */
  only: 0.3,
  /** Times the likeness of the caller's and the callee's names. */
  namesake: 0.3,
  /** Times how directly the callee writes, or sends a request or a message. */
  effect: 0.4,
  /** Replaces `effect` when the question asks how something is stored. */
  soughtEffect: 0.7,
  /** Added too in that case, for a callee that does the writing itself. */
  soughtWrite: 0.5,
  /** Added in that case to the fit of one of several targets, times how directly it writes. */
  soughtChoice: 1,
  /** Added for a function that a value holds, since using the value runs it. */
  held: 0.4,
  /** A factor for the relevance of a callee in its caller's file whose own name does not fit the question. */
  neighbour: 0.5,
  /** A factor for what a helper calls, unless the helper fits the question. */
  pastHelper: 0.5,
  /** The share of an effect that is left for each call that it lies deeper. */
  effectDecay: 0.9,
  /** How much the question's words count on the calling line, against those of the callee itself. */
  siteWords: 0.8,
  /** Replaces `downBase` for a route, an event or a job. */
  junction: 1.1,
  /** What a callee loses, times the logarithm of its number of users. */
  hub: 0.12,
  /** A factor for each callee but the likeliest. */
  branch: 0.85,
  /** The power by which those callees count for less when there are many. */
  wide: 0.25,
  /** Where only one of several targets runs and none fits the question, this many keep their full odds. */
  fewChoices: 2,
  /** The power of such a target's fit to the question, against the best fit. */
  alt: 2,
  /** A factor for each such target but the best. */
  otherChoice: 0.8,
  /** A factor for an override of a method that does the work itself, unless it fits the question better. */
  plainOverride: 0.2,
  /** When matches are compared by their chains, a chain goes on only at these odds or better. */
  minTurn: 0.6,
  /** A factor for a change of direction: a caller's other callees, or a callee's other callers. */
  sideways: 0.55,
  /** A factor for what the subject calls, when the question is about its users. */
  belowSubject: 0.65,

  /** The odds of a caller start from this. The next two are added to it, and so is `namesake`. */
  upBase: 0.2,
  /** Times the caller's relevance to the question. */
  upRel: 0.6,
  /** Divided by the square root of the number of callers. */
  upOnly: 0.3,
  /** Replaces `upOnly` for the clients of a route and the senders of an event. */
  onlySender: 0.7,
  /** A factor for each caller but the likeliest. */
  otherCaller: 0.8,
  /** When a method has more overrides than this, its callers count for less to each of them. */
  fewOverrides: 4,
  /** The least odds of a user of a symbol that the question names. */
  user: 0.95,
  /** The same further up, where a step has only a few callers. */
  fewUsers: 0.8,
  /** The least odds of a caller, when the question asks what leads to its subject. */
  origin: 0.95,
  /** The power of the number of callers by which `origin` is divided. */
  manyOrigins: 0.1,
  /** A factor for what leads to a user of a named function. */
  pastUser: 0.75,
  /** The same for a user of a named value. */
  pastValue: 0.5,
  /** A factor for what leads to an entry point, when the question asks what leads to its subject. */
  pastEntry: 0.2,
  /** A factor for a use of an inherited member through another type than the one that was named. */
  otherHeir: 0.6,
  /** A factor for a link whose receiver is unknown. */
  possible: 0.75,
  /** A factor for a link that only names its target. */
  reference: 0.85,
  /** A factor for a link by which one component shows another. */
  rendering: 0.5,
  /** A factor for a caller in generated code. */
  generated: 0.4,

  /** A factor for a line when it competes with steps for the budget. */
  lineBid: 0.8,
  /** A step of this worth is shown whole, if it is short and there is room left. */
  minWhole: 0.5,
  /** How many of the sites of one link are shown. */
  sites: 3,
  /** The worth of a line starts from this, divided by the square root of its body's length. */
  lineBase: 0.6,
  /** Replaces `lineBase` in a symbol that the question names. */
  namedBase: 1.8,
  /** Added to a line's worth, times the share of the question that it holds. */
  lineTerms: 1,
  /** Added for a line with a call. */
  lineCall: 0.1,
  /** Added too, times the odds of what the line calls. */
  lineTurn: 0.5,
  /** Added for a line that reads a table. */
  lineRead: 0.3,
  /** Added for a condition, or for a line that gives the outcome. */
  lineGuard: 0.15,
  /** The power by which a word counts for less when many lines of the body hold it. */
  spread: 0.3,
  /** The power by which a line counts for less when many lines of the body start alike. */
  routine: 0.4,
  /** A factor for comments, signatures and calls of a logger. */
  comment: 0.5,
  /** A factor for the lines of a symbol that is nested in the step. */
  nested: 0.5,
  /** A factor for the lines of a step that is no function, such as a type. */
  wholeLines: 0.5,
  /** A factor for the lines of a step that is shown only because it uses the subject. */
  userLines: 0.2,
  /** The least worth of the condition around a line that is shown. */
  condition: 0.6,
  /** The share of its worth that a line passes to the next line of the same statement. */
  spill: 0.65,
  /** The share of its worth that a condition passes to the first thing done under it. */
  guarded: 0.9,
  /** How many further lines of a statement get that. */
  spillLines: 3,

  /** The worth of an unlinked line that holds a name which the question gives. */
  givenMention: 0.85,
  /** The same for a name that is only made of the question's words. */
  mention: 0.6,
  /** The factor for each further such line. */
  laterMention: 0.96,
  /** How many names that are made of the question's words are sought. */
  names: 2,
  /** The least score of such a name. */
  minName: 0.3,
  /** In that score, the power of how well the name fits the question. */
  nameFit: 1,
  /** In that score, the power of the worth of the match that holds the name. */
  nameSeed: 0.5,

  /** Replaces `stepTokens` for a pasted issue. It gets fewer, fuller steps, since its fix may go anywhere in them. */
  longSteps: 300,
  /** Replaces `hop` and `laterHop` for a pasted issue. */
  longGrow: 0.7,
  /** Replaces `lineBase` for a pasted issue. */
  longBase: 2.5,
  /** The worth of a frame or a message in a pasted issue, where the best match has 1. */
  longPointed: 0.6,
};
