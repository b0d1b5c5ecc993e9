export const TUNING = {
  matches: 30, whole: 0.8, company: 0.6, coverage: 0.6, acts: 0.25, seedPower: 2, longPower: 2, longPointed: 0.6, frame: 0.9, besideExact: 0.5,
  otherSeed: 0.75, otherLanguage: 0.9, hop: 0.97, laterHop: 0.85, longGrow: 0.7, pastValue: 0.5, user: 0.95, fartherUser: 0.8, otherHeir: 0.6, belowNamed: 0.65, sideways: 0.65,
  branch: 0.85, lag: 1, otherCaller: 0.8, minTurn: 0.6, effectDecay: 0.9, fewChoices: 2, alt: 2, siteWords: 0.8, junction: 1.1, hub: 0.12,
  downBase: 0.25, downRel: 0.6, only: 0.3, namesake: 0.3, effect: 0.4, fewOverrides: 4, upBase: 0.2, upRel: 0.6, upOnly: 0.3, possible: 0.75, reference: 0.85,
  minStep: 0.3, stepTokens: 170, longSteps: 300, nameRel: 0.7,
  nameFit: 1, nameSeed: 0.5, minName: 0.3, names: 2, mention: 0.6, givenMention: 0.85, laterMention: 0.96, sites: 3,
  minLine: 0.17, lineTerms: 0.8, lineCall: 0.1, lineTurn: 0.5, lineRead: 0.3, lineGuard: 0.15, lineBase: 0.6, namedBase: 1.8, longBase: 2.5, userLines: 0.2, wholeLines: 0.5, nested: 0.5,
  condition: 0.6, spill: 0.65, spillLines: 3, comment: 0.5, lineBid: 0.8,
};
