/** Rewrites valid Swift that the grammar rejects or misreads. */
import { applyPatches, blank, type Patch } from 'spangraph/language';

const PATCHES: readonly Patch[] = [
  // Every branch of conditional compilation is read.
  [/^[ \t]*#(if|elseif|else|endif|warning|error)\b.*/gm, blank],
  [/(?<![\w"#])#"(?!"").{0,500}?"#/g, (text) => `"${blank(text.slice(2))}"`],
  [/#(un)?available\([^()]{0,500}\)/g, (test) => `true${blank(test.slice(4))}`],
  // These say nothing of types, and after `await` in a condition the grammar takes the block for a closure.
  [/(?<![.`\w])await(?=\s+[\w(.[])|(?<=[:=>] )(sending|consume)(?= [\w(@[])/g, blank],
  // It takes an empty tuple for a missing value.
  [/(?<=[(:] ?)\(\)(?=[,)])/g, () => '[]'],
  // It ends a statement before a line that starts with one of these operators, so they move up.
  [/(?<=[\w)])\n([ \t]{1,99})([&<])(?= )/g, (_, indent, sign) => ` ${sign}\n${indent.slice(1)}`],
  // A macro reads as a call.
  [/(?<![\w"#\\])#(?=[A-Za-z_])/g, () => '_'],
  [/(?<=\bthrows)\([\w. ]{1,99}\)|(?<=@\w{1,99})\(\)|(?<=\bnonisolated)\(\w+\)/g, blank],
  // In `Box<Int>.empty` and `Outer.Box<Int>(` the type arguments would be comparisons.
  [/(?<=\b[A-Z]\w{0,99})<[\w<>[\]?:,. ]{1,200}>(?=\.[a-z])|(?<=\.[A-Z]\w{0,99})<[\w<>[\]?:,. ]{1,200}>(?=\()/g, blank],
];

export function patched(text: string): string {
  return applyPatches(text, PATCHES);
}
